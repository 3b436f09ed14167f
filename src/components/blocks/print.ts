import { coordinatesOf } from '../../engine/api/constants';
import { MX_BLOCK_SIZE } from '../../engine/formats';

/** For a canvas, which has no superscripts. */
export const printPowerOfTwo = (exponent: number): string => (Number.isNaN(exponent) ? 'NaN' : `2^${exponent}`);

/** A block by the elements that it holds: `[3, 32–63]`. */
export function printBlock(shape: readonly number[], block: number): string {
  const coordinates = coordinatesOf(shape, block * MX_BLOCK_SIZE);
  const first = coordinates.pop()!;
  return `[${[...coordinates, `${first}–${first + MX_BLOCK_SIZE - 1}`].join(', ')}]`;
}
