import { elementCount } from '../../ir';
import type { Shape } from '../../ir';

/** An axis, counted from the end if negative, or `flat` for the elements in row-major order. */
export type BlockAxis = number | 'flat';

export interface BlockShape {
  readonly size: number;
  readonly axis: BlockAxis;
  /** More than one makes a tile, across that many consecutive lines of the last axis. */
  readonly lines?: number;
}

/** Cuts a tensor into blocks, numbered as the elements of its scale tensor are. A block that does not fill is short. */
export class Blocking {
  readonly count: number;
  readonly capacity: number;

  readonly scaleShape: Shape;
  private readonly size: number;
  private readonly lines: number;
  private readonly outer: number;
  private readonly length: number;
  private readonly inner: number;
  private readonly perLine: number;

  constructor(shape: Shape, { size, axis, lines = 1 }: BlockShape) {
    const sizes = axis === 'flat' ? [elementCount(shape)] : shape;
    const along = axis === 'flat' ? 0 : Math.max(0, Math.min(sizes.length - 1, axis < 0 ? sizes.length + axis : axis));

    this.capacity = size * lines;
    // A vector has no lines, so a tile of it is the run that a reshape would make one.
    [this.size, this.lines] = sizes.length === 1 ? [this.capacity, 1] : [size, lines];
    this.outer = elementCount(sizes.slice(0, along));
    this.length = sizes[along]!;
    this.inner = elementCount(sizes.slice(along + 1));
    this.perLine = Math.ceil(this.length / this.size);
    this.scaleShape =
      this.lines > 1 ? [Math.ceil(this.outer / this.lines), this.perLine] : sizes.with(along, this.perLine);
    this.count = elementCount(this.scaleShape);
  }

  /** How many zeros would fill the short blocks. */
  get padding(): number {
    return this.count * this.capacity - this.outer * this.length * this.inner;
  }

  /** The block that holds the element at a flat index. */
  blockAt(index: number): number {
    const { size, lines, length, inner, perLine } = this;
    const along = Math.floor(index / inner);
    const line = Math.floor(along / length);
    return (Math.floor(line / lines) * perLine + Math.floor((along % length) / size)) * inner + (index % inner);
  }

  /** Writes the places of a block's elements, and returns how many it has. */
  locate(block: number, places: Int32Array): number {
    const { size, lines, length, inner, perLine } = this;
    const group = (block / inner) | 0;
    const band = (group / perLine) | 0;
    const first = (group - band * perLine) * size;
    const width = Math.min(size, length - first);
    const endLine = Math.min(this.outer, (band + 1) * lines);
    let count = 0;
    for (let line = band * lines; line < endLine; line++) {
      const start = ((line * length + first - group) * inner + block) | 0;
      for (let k = 0; k < width; k++) places[count++] = start + k * inner;
    }
    return count;
  }
}
