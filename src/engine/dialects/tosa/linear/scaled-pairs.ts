// What the ops that take MX data and its scales as two tensors have in common.
import { MX_BLOCK_SIZE } from '../../../formats';
import { DYNAMIC } from '../../../ir';
import type { Operation } from '../../../ir';
import type { Failure, ValueSpec } from '../../../opdef';
import { blockSizeOf, mxScale, mxValue, sizesClash, suggestScale, tensorOfRanks } from '../shared';

export const dataAndScale = (name: string, rank: number): ValueSpec[] => [
  { name: `${name}_data`, type: tensorOfRanks([rank], mxValue) },
  { name: `${name}_scale`, type: tensorOfRanks([rank], mxScale), suggest: suggestScale },
];

export const SAMPLE_BLOCK_SIZE = 'block_size = #tosa.block_size<BLOCK_SIZE_32>';

/** Whether `channels`, called `letter`, make `blocks` whole blocks. */
export function blocksFault(op: Operation, letter: string, channels: number, blocks: number): Failure | undefined {
  const blockSize = blockSizeOf(op);
  if (blockSize !== MX_BLOCK_SIZE) return { message: `expect block size to be ${MX_BLOCK_SIZE}, got ${blockSize}` };
  if (channels === DYNAMIC) return undefined;
  const help = `Each run of ${blockSize} elements along the last dimension shares one scale.`;
  if (channels % blockSize !== 0) {
    return {
      message: `expect ${letter} to be a multiple of block size, got ${letter}=${channels}, block_size=${blockSize}`,
      help,
    };
  }
  if (!sizesClash(channels / blockSize, blocks)) return undefined;
  return {
    message: `expect scale operands dimension 2 to equal ${letter}/block_size (${channels}/${blockSize}), got ${blocks}`,
    help: `${help} The scales' last dimension must be ${channels / blockSize}.`,
  };
}
