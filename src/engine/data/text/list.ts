// Nested brackets: JSON, numpy and PyTorch print-outs, C initialisers and MLIR literals.
import { LIMITS } from '../../ir';
import { DataError } from '../source';
import { ambiguousComma, isNumber, notANumber } from './cells';
import type { Cells } from './cells';

/** A bracket that opens numbers, as opposed to the one in `Out[3]` or in a column title. */
const LIST_START =
  /(?<=(?:^|[=(:<])[ \t]{0,80})[[{](?=\s*(?:[[{\]\d+-]|\.[\d.]|"[\d+-]|"?(?:nan|inf|true|false|infinity)\b|[a-z][\w.]*\())/im;

export const findList = (text: string): number => text.search(LIST_START);

/** A comment; a wrapper such as `array(` or `dtype=float32`; punctuation; a cell. */
const TOKEN = /(\/\/.*|#.*|[a-z][\w.]{0,40}(?:\(|=[^\s,)\]]*)|\))|([[\]{},;])|([^\s[\]{},;)]+)/gi;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** Checks, list by list, that the nesting is that of a tensor. */
class Nesting {
  readonly shape: number[] = [];
  /** How many items each open list has so far; the first counts whole lists. */
  private readonly counts = [0];
  private cellDepth: number | undefined;

  get depth(): number {
    return this.counts.length - 1;
  }

  get wholeLists(): number {
    return this.counts[0]!;
  }

  open(): string | undefined {
    if (this.depth >= LIMITS.nesting) return `the lists are nested past the limit of ${LIMITS.nesting}`;
    this.counts[this.depth]!++;
    this.counts.push(0);
    return this.depth > (this.cellDepth ?? Infinity) ? 'a list stands where a number belongs' : undefined;
  }

  cell(): string | undefined {
    this.counts[this.depth]!++;
    this.cellDepth ??= Math.max(this.depth, this.shape.length);
    return this.depth === this.cellDepth ? undefined : 'a number stands where a list belongs';
  }

  close(): string | undefined {
    const count = this.counts.pop()!;
    const expected = (this.shape[this.depth] ??= count);
    return count === expected ? undefined : `a row has ${count} values, but the first has ${expected}`;
  }
}

export function readList(text: string, start: number): Cells {
  const nesting = new Nesting();
  const cells: string[] = [];
  const tokens = new RegExp(TOKEN);
  tokens.lastIndex = start;
  let [end, tightComma, followsCell, spacedCells] = [start, -1, false, false];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, 1: ignored, 3: word, index } = match;
    const opens = token === '[' || token === '{';
    if (nesting.depth === 0 && !opens && token !== ',') break;
    if (ignored) continue;
    let problem: string | undefined;
    if (word) {
      const cell = word.replace(/^["']|["']$/g, '');
      if (!isNumber(cell)) throw notANumber(cell, lineAt(text, index));
      spacedCells ||= followsCell;
      cells.push(cell);
      problem = nesting.cell();
    } else if (token === ',') {
      if (tightComma < 0 && /^\d,\d$/.test(text.slice(index - 1, index + 2))) tightComma = index;
      if (text[end - 1] === ',') throw notANumber('', lineAt(text, index));
    } else if (token === ';') problem = 'semicolons cannot separate a list; use commas, and decimal points';
    else problem = opens ? nesting.open() : nesting.close();
    if (problem) throw new DataError(`line ${lineAt(text, index)}: ${problem}`);
    end = tokens.lastIndex;
    followsCell = word !== undefined;
  }
  if (nesting.depth > 0) throw new DataError('the list is cut short: a closing bracket is missing');
  if (spacedCells && tightComma >= 0) {
    throw ambiguousComma(text.slice(tightComma - 1, tightComma + 2), lineAt(text, tightComma));
  }
  const rest = text.slice(end);
  const more = Math.max(findList(rest), rest.search(/^[ ,]{0,80}(?:\]|[+-]?\.?\d)/m));
  if (more >= 0) {
    throw new DataError(`line ${lineAt(text, end + more)}: more numbers follow the list; give one tensor at a time`);
  }
  return { cells, shape: nesting.wholeLists > 1 ? [nesting.wholeLists, ...nesting.shape] : nesting.shape };
}
