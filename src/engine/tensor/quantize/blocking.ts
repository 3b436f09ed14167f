import { clamp } from '../../formats';
import { elementCount } from '../../ir';
import type { Shape } from '../../ir';

/** An axis, counted from the end if negative, or `flat` for the elements in row-major order. */
export type BlockAxis = number | 'flat';

export interface BlockShape {
  /** `row` gives each channel one block. */
  readonly size: number | 'row';
  readonly axis: BlockAxis;
  /** More than one makes a tile, across that many consecutive lines of the last axis. */
  readonly lines?: number;
  /** The first and last of the axes that a row spans, if more than `axis`. */
  readonly channel?: readonly [first: number, last: number];
  /** Whether short blocks are stored as they are, without padding. */
  readonly ragged?: boolean;
}

/** A longer row is cut into blocks of this many, which bounds the memory that one block needs. */
const LONGEST_ROW = 2 ** 20;
/** From this rank on, a tensor is taken as a convolution's kernel, with a channel for each index of its first axis. */
const KERNEL_RANK = 4;

/** The first and last of the axes along which a block runs. */
function axesOf(rank: number, { size, axis, channel }: BlockShape): readonly [first: number, last: number] {
  if (axis === 'flat') return [0, rank - 1];
  const place = (given: number): number => clamp(given < 0 ? rank + given : given, 0, rank - 1);
  const along = place(axis);
  if (size !== 'row') return [along, along];
  if (channel) return [place(channel[0]), place(channel[1])];
  return [rank >= KERNEL_RANK && along === rank - 1 ? 1 : along, along];
}

/** Cuts a tensor into blocks, numbered as the elements of its scale tensor are. A block that does not fill is short. */
export class Blocking {
  readonly count: number;
  /** The size of a full block, and of the longest that this tensor has. */
  readonly capacity: number;
  readonly longest: number;
  /** How many zeros would fill the short blocks. */
  readonly padding: number;
  readonly scaleShape: Shape;
  /** Whether each block's elements follow one another, and the last block's. */
  readonly isContiguous: boolean;
  /** Of a line along the blocks' axis. */
  readonly length: number;
  private readonly size: number;
  private readonly lines: number;
  private readonly outer: number;
  private readonly inner: number;
  private readonly perLine: number;

  constructor(shape: Shape, block: BlockShape) {
    const [first, last] = axesOf(shape.length, block);
    const [before, after] = [shape.slice(0, first), shape.slice(last + 1)];
    this.outer = elementCount(before);
    this.length = elementCount(shape.slice(first, last + 1));
    this.inner = elementCount(after);

    const { lines = 1 } = block;
    const size = block.size === 'row' ? clamp(this.length, 1, LONGEST_ROW) : block.size;
    this.capacity = size * lines;
    // A vector has no lines, so a tile of it is the run that a reshape would make one.
    [this.size, this.lines] = before.length + after.length === 0 ? [this.capacity, 1] : [size, lines];
    this.longest = Math.min(this.size, this.length) * Math.min(this.lines, this.outer);
    this.perLine = Math.ceil(this.length / this.size);
    this.scaleShape =
      this.lines > 1 ? [Math.ceil(this.outer / this.lines), this.perLine] : [...before, this.perLine, ...after];
    this.count = elementCount(this.scaleShape);
    this.isContiguous = this.inner === 1 && this.lines === 1;
    this.padding = block.ragged || block.size === 'row' ? 0 : this.count * this.capacity - elementCount(shape);
  }

  /** The flat index of the first element of a contiguous block. */
  startOf(block: number): number {
    return Math.floor(block / this.perLine) * this.length + (block % this.perLine) * this.size;
  }

  /** The block that holds the element at a flat index. */
  blockAt(index: number): number {
    const { size, lines, length, inner, perLine } = this;
    const along = Math.floor(index / inner);
    const line = Math.floor(along / length);
    return (Math.floor(line / lines) * perLine + Math.floor((along % length) / size)) * inner + (index % inner);
  }

  /** Writes the places of a block's elements, from `offset` on, and returns how many it has. */
  locate(block: number, places: Int32Array, offset = 0): number {
    const { size, lines, length, inner, perLine } = this;
    const group = (block / inner) | 0;
    const band = (group / perLine) | 0;
    const first = (group - band * perLine) * size;
    const width = Math.min(size, length - first);
    const endLine = Math.min(this.outer, (band + 1) * lines);
    let count = offset;
    for (let line = band * lines; line < endLine; line++) {
      const start = ((line * length + first - group) * inner + block) | 0;
      for (let k = 0; k < width; k++) places[count++] = start + k * inner;
    }
    return count - offset;
  }
}
