// Formatting changes only the blanks between tokens, so no name, literal, alias or comment can be lost.
import { walk } from '../ir';
import type { Operation, TextEdit } from '../ir';
import { LINE_BREAK, lineStart, nestingOf, textOf, tokensIn, topOps } from './parsed-text';
import type { ParsedPiece, ParsedText, Token } from './parsed-text';

const INDENT = 2;

/** The blank between two tokens on one line. `written` is what stands there now. */
function spacing(left: Token, right: Token, next: Token | undefined, written: string, inList: boolean): string {
  if (['(', '[', '{'].includes(left.kind) || [')', ']', '}', ','].includes(right.kind)) return '';
  if (right.kind === ':') {
    const countsResults = next?.kind === 'integer-literal';
    if (left.kind === 'percent-id') return inList || countsResults ? '' : ' ';
    return left.kind === ':' || next?.kind === ':' ? '' : ' ';
  }
  if (left.kind === ':') return right.kind === 'integer-literal' || right.kind === 'at-id' ? '' : ' ';
  if (left.kind === ',' || [left, right].some(({ kind }) => kind === '=' || kind === '->')) return ' ';
  return written === '' && (right.kind !== '{' || left.kind === '<') ? '' : ' ';
}

/** The op being laid out: where it was and now is indented. */
interface Statement {
  readonly indent: number;
  readonly shift: number;
}

class Formatter {
  readonly edits: TextEdit[] = [];
  private readonly opsByStart = new Map<number, Operation>();
  /** An `expected-error` counts lines, so none may be added or removed. */
  private readonly keepsLines: boolean;

  constructor(
    private readonly source: string,
    private readonly piece: ParsedPiece,
    private readonly newline: string,
  ) {
    this.keepsLines = /expected-(?:error|note|remark|warning)/.test(textOf(source, piece.span));
    for (const top of topOps(piece)) walk(top, (op) => this.opsByStart.set(op.span.start, op));
  }

  private replace(start: number, end: number, text: string): void {
    const written = this.source.slice(start, end);
    const changesOnlyBlanks = written !== text && written.replace(/\s/g, '') === text.replace(/\s/g, '');
    if (changesOnlyBlanks) this.edits.push({ span: { start, end }, text });
  }

  /** Lays out blanks and comments that hold a line break. `indentOf` maps each line's present indentation. */
  private reindent(start: number, end: number, indentOf: (present: number, isComment: boolean) => number): void {
    const [first = '', ...lines] = this.source.slice(start, end).split(LINE_BREAK);
    const laidOut = lines.flatMap((line, i) => {
      const [content, isLast] = [line.trim(), i === lines.length - 1];
      if (!isLast && content === '') return !this.keepsLines && lines[i - 1]?.trim() === '' ? [] : [''];
      return [' '.repeat(indentOf(line.length - line.trimStart().length, !isLast)) + content];
    });
    this.replace(start, end, [first.trimEnd(), ...laidOut].join(this.newline));
  }

  private startLine(start: number, end: number, indent: number, commentIndent = indent): void {
    if (LINE_BREAK.test(this.source.slice(start, end)))
      this.reindent(start, end, (_, isComment) => (isComment ? commentIndent : indent));
    else if (start === this.piece.span.start) this.replace(start, end, this.source.slice(start, end).replace(/ /g, ''));
    else this.replace(start, end, this.keepsLines ? ' ' : this.newline + ' '.repeat(indent));
  }

  private statementAt(start: number, indent: number): Statement {
    const line = this.source.slice(lineStart(this.source, start), start);
    return { indent, shift: indent - (line.length - line.trimStart().length) };
  }

  /** `from` is where the blanks before the op begin. */
  formatOp(top: Operation, from: number): void {
    const tokens = tokensIn(this.source, top.span);
    /** For each open bracket; a region's holds the op that it belongs to. */
    const open: { readonly token: Token; readonly owner?: Statement; readonly isVerbatim: boolean }[] = [];
    let statement = this.statementAt(top.span.start, 0);
    let [previousEnd, skipTo, isLabel] = [from, 0, false];
    tokens.forEach((token, i) => {
      if (token.start < skipTo) return;
      const [left, next, inner] = [tokens[i - 1], tokens[i + 1], open.at(-1)];
      const op = this.opsByStart.get(token.start);
      const written = this.source.slice(previousEnd, token.start);
      if (op?.damaged) {
        previousEnd = skipTo = op.span.end;
        return;
      }
      if (op) {
        statement = this.statementAt(token.start, inner?.owner ? inner.owner.indent + INDENT : 0);
        this.startLine(previousEnd, token.start, statement.indent);
      } else if (inner?.owner && (token.kind === '}' || token.kind === 'caret-id')) {
        statement = inner.owner;
        isLabel = token.kind === 'caret-id';
        this.startLine(previousEnd, token.start, statement.indent, statement.indent + INDENT);
      } else if (LINE_BREAK.test(written)) {
        const least = statement.indent + (nestingOf(token) < 0 || token.kind === '{' ? 0 : INDENT);
        const { shift } = statement;
        this.reindent(previousEnd, token.start, (present) => Math.max(least, present + shift));
      } else if (isLabel && inner?.owner && token.kind === ':') this.replace(previousEnd, token.start, '');
      else if (left && !inner?.isVerbatim && !written.includes('//'))
        this.replace(previousEnd, token.start, spacing(left, token, next, written, inner?.token.kind === '('));
      if (token.kind === ':' && inner?.owner) isLabel = false;

      if (nestingOf(token) > 0) {
        const isRegion = token.kind === '{' && next && (this.opsByStart.has(next.start) || next.kind === 'caret-id');
        // Types, data and locations keep their spacing: people align matrices by hand.
        const isVerbatim = inner?.isVerbatim || (token.kind === '<' && next?.kind !== '{') || left?.text === 'loc';
        open.push({ token, owner: isRegion ? statement : undefined, isVerbatim });
      } else if (nestingOf(token) < 0 && (token.kind !== '>' || inner?.token.kind === '<')) open.pop();
      previousEnd = token.end;
    });
  }
}

/** Ops that could not be read are left as they are, and so are aliases and resources. */
export function formatEdits({ source, pieces }: ParsedText): TextEdit[] {
  const newline = LINE_BREAK.exec(source)?.[0] ?? '\n';
  return pieces.flatMap((piece) => {
    const formatter = new Formatter(source, piece, newline);
    let end = piece.span.start;
    for (const op of topOps(piece)) {
      const between = tokensIn(source, { start: end, end: op.span.start });
      formatter.formatOp(op, between.at(-1)?.end ?? end);
      end = op.span.end;
    }
    return formatter.edits;
  });
}
