// A checkpoint in several .safetensors files, by the index that says which holds each tensor.
import { strFromU8 } from 'fflate';
import { LIMITS } from '../../ir';
import { openSafetensors } from '../safetensors';
import { DataError, quote, readRange } from '../source';
import type { ByteSource } from '../source';
import type { Member } from '../stored';

export const isShardIndex = (start: string): boolean => /^(?:\xef\xbb\xbf)?\s*\{[^]*"weight_map"\s*:/.test(start);

function shardsIn(text: string): [tensor: string, shard: string][] {
  try {
    const entries = Object.entries((JSON.parse(text) as { weight_map: object }).weight_map);
    if (entries.length > 0 && entries.every(([, shard]) => typeof shard === 'string'))
      return entries as [string, string][];
  } catch {
    // It is refused below.
  }
  throw new DataError('the index is damaged: its weight_map must name a file for each tensor');
}

/** Each shard is opened when a tensor of it is first needed, so one that is missing costs only its own. */
export async function openShards(index: ByteSource): Promise<Member[]> {
  if (index.size > LIMITS.sourceLength)
    throw new DataError(`the index is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`);
  const opened = new Map<string, Promise<Map<string, Member>>>();
  const openShard = async (shard: string): Promise<Map<string, Member>> => {
    const source = await index.sibling?.(shard);
    if (!source) throw new DataError(`its shard ${quote(shard)} is missing`);
    return new Map((await openSafetensors(source)).map((member) => [member.name, member]));
  };
  return shardsIn(strFromU8(await readRange(index, 0, index.size, 'the index'))).map(([name, shard]) => ({
    name,
    async open() {
      if (!opened.has(shard)) opened.set(shard, openShard(shard));
      const member = (await opened.get(shard)!).get(name);
      if (!member) throw new DataError(`its shard ${quote(shard)} does not hold ${quote(name)}`);
      return member.open();
    },
  }));
}
