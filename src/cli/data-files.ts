import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import { DataError, LIMITS, memorySource, openDataFile, toPlainTensor } from '../engine/api';
import type { ByteSource, DataChoice, PlainTensor } from '../engine/api';
import { CommandError, EXIT, displayName, remark } from './io';

export const DATA_FILE_HELP = `
A data file is .npy, .npz, .safetensors, or numbers as text. After its name:
  #NAME   picks a tensor of an .npz or .safetensors file; the first unless given
  :TYPE   names the type of untyped bytes, as in weights.npy:f8E4M3FN (f4E2M1FNx2 is packed fp4)`;

/** `FILE[#NAME][:TYPE]`. A file whose own name has those characters is taken as it is. */
function parseReference(reference: string): DataChoice & { file: string } {
  if (existsSync(reference)) return { file: reference };
  const [, rest = reference, type] = /^(.+):([\w.!]+)$/.exec(reference) ?? [];
  const [, file = rest, name] = (!existsSync(rest) && /^(.+)#([^#]+)$/.exec(rest)) || [];
  return { file, name, type };
}

/** A pipe cannot be read in ranges, so it is held whole. */
async function streamSource(stream: AsyncIterable<Buffer>): Promise<ByteSource> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.runBytes) {
      throw new DataError(`the stream is past the limit of ${LIMITS.runBytes / 2 ** 30} GiB; save it as a file`);
    }
  }
  return memorySource(Buffer.concat(chunks));
}

async function sourceOf(handle: FileHandle | undefined): Promise<ByteSource> {
  if (!handle) return streamSource(process.stdin);
  const stats = await handle.stat();
  if (!stats.isFile()) return streamSource(handle.createReadStream({ autoClose: false }));
  return {
    size: stats.size,
    async read(offset, length) {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, (await handle.read(bytes, 0, length, offset)).bytesRead);
    },
  };
}

/** Reads the tensor, and prints what had to be assumed. */
export async function readData(reference: string, slice = false): Promise<PlainTensor> {
  const { file, ...choice } = parseReference(reference);
  let handle: FileHandle | undefined;
  try {
    handle = file === '-' ? undefined : await open(file);
    const { tensor, notes } = await (await openDataFile(await sourceOf(handle))).read({ ...choice, slice });
    for (const note of notes) remark(file, note);
    return toPlainTensor(tensor);
  } catch (error) {
    const { message, syscall } = error as NodeJS.ErrnoException;
    if (syscall) throw new CommandError(`cannot read ${file}: ${message}`);
    if (!(error instanceof DataError)) throw error;
    const hint = error.remedy
      ? `; ${error.remedy === 'type' ? `write ${file}:TYPE` : 'compare --slice reads its start'}`
      : '';
    throw new CommandError(`${displayName(file)}: ${message}${hint}`, EXIT.badInput);
  } finally {
    await handle?.close();
  }
}
