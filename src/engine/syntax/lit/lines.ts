import { lengthLifted, referencesIn } from '../../ir';
import type { PlacedReference, Span } from '../../ir';

/** Counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export class LineMap {
  private readonly starts: number[];

  constructor(private readonly source: string) {
    this.starts = [source.startsWith('\uFEFF') ? 1 : 0];
    // A lone CR ends a line too, as it does in the editor.
    const text = source.includes('\r') ? source.replace(/\r(?!\n)/g, '\n') : source;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  get lineCount(): number {
    return this.starts.length;
  }

  position(offset: number): Position {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(1, offset - this.starts[low]! + 1) };
  }

  range({ start, end }: Span): Range {
    return { start: this.position(start), end: this.position(end) };
  }

  offset({ line, column }: Position): number {
    return Math.min(this.source.length, (this.starts[line - 1] ?? this.source.length) + column - 1);
  }

  text(line: number): string {
    return this.source.slice(this.starts[line - 1], this.starts[line]);
  }
}

/** Gives the columns of the file that a text was lifted from. Its lines are the same. */
export class FileLineMap extends LineMap {
  private readonly referencesByLine = new Map<number, PlacedReference[]>();

  constructor(source: string) {
    super(source);
    for (const reference of referencesIn(source)) {
      const { line } = super.position(reference.start);
      if (!this.referencesByLine.get(line)?.push(reference)) this.referencesByLine.set(line, [reference]);
    }
  }

  override position(offset: number): Position {
    const { line, column } = super.position(offset);
    const before = this.referencesByLine.get(line)?.filter(({ end }) => end <= offset) ?? [];
    return { line, column: before.reduce((sum, reference) => sum + lengthLifted(reference), column) };
  }
}
