// From a draft to the least edits of the op's text, so that its layout, aliases and comments stay.
import { parentOp } from '../../ir';
import type { Operation, Span, TextEdit } from '../../ir';
import { Lexer } from '../../syntax';
import type { OpSpans, WrittenAttribute } from '../../syntax';
import type { Draft } from './draft';

/** With an `origin`, the new text counts as written there. */
export type Edit = TextEdit & { readonly origin?: number };

const insertion = (at: number, text: string): TextEdit => ({ span: { start: at, end: at }, text });

/** Removes punctuation, but not the comments among it. */
function erasure(source: string, start: number, end: number): TextEdit {
  const comments = source.slice(start, end).match(/[ \t]*\/\/.*\s*/g) ?? [];
  return { span: { start, end }, text: comments.join('') };
}

/** Makes a list with commas hold `items`, of which an undefined one stays as it is written. */
function listEdits(source: string, spans: readonly Span[], items: readonly (string | undefined)[]): TextEdit[] {
  const edits = spans.flatMap((span, i): TextEdit[] => {
    if (i >= items.length) return [erasure(source, spans[i - 1]!.end, span.start), { span, text: '' }];
    return items[i] === undefined ? [] : [{ span, text: items[i] }];
  });
  const more = items.slice(spans.length).map((item) => `, ${item}`);
  return more.length > 0 ? [...edits, insertion(spans.at(-1)!.end, more.join(''))] : edits;
}

/** Where the operands are written, and where their list ends. */
function operandsOf(source: string, op: Operation): { spans: Span[]; end: number } {
  const lexer = new Lexer(source, op.nameSpan.end, op.span.end);
  const spans: { start: number; end: number }[] = [];
  let end = op.nameSpan.end;
  for (; ['(', 'percent-id', 'hash-id', ',', ')'].includes(lexer.kind); lexer.next()) {
    end = lexer.end;
    if (lexer.kind === ')') break;
    if (lexer.kind === 'percent-id') spans.push({ start: lexer.start, end });
    if (lexer.kind === 'hash-id' && spans.length > 0) spans.at(-1)!.end = end;
  }
  return { spans, end };
}

interface Dictionary {
  /** The end of the token before its brackets, and the end of those. */
  readonly outer: Span;
  readonly entries: WrittenAttribute[];
}

/** An op in the generic form can have two: `<{...}>` and `{...}`. */
function dictionariesOf(source: string, { op, attributes }: OpSpans, start: number): Dictionary[] {
  const found: Dictionary[] = [];
  let entries: WrittenAttribute[] = [];
  for (const entry of attributes) {
    const lexer = new Lexer(source, entry.span.end, op.span.end);
    if (lexer.kind === ',' || lexer.kind === '}') entries.push(entry);
    if (lexer.kind === ',') continue;
    const end = lexer.kind === '}' ? lexer.end + Number(source[lexer.end] === '>') : entry.span.end;
    if (entries.length > 0) found.push({ outer: { start, end }, entries });
    [entries, start] = [[], end];
  }
  return found;
}

function dictionaryEdits(
  source: string,
  { outer, entries }: Dictionary,
  { replaced }: Draft,
  added: string,
): TextEdit[] {
  const stays = ({ name }: WrittenAttribute): boolean => !replaced.has(name) || replaced.get(name) !== undefined;
  const firstKept = entries.findIndex(stays);
  const edits = entries.flatMap(({ name, span, valueSpan }, i): TextEdit[] => {
    const entry = replaced.get(name);
    if (entry?.value !== undefined) return [{ span, text: `${entry.name} = ${entry.value}` }];
    if (entry) return [{ span: { start: span.start, end: valueSpan.start }, text: `${entry.name} = ` }];
    if (!replaced.has(name)) return [];
    if (firstKept >= 0 && firstKept < i)
      return [erasure(source, entries[i - 1]!.span.end, span.start), { span, text: '' }];
    return [{ span, text: '' }, erasure(source, span.end, entries[i + 1]?.span.start ?? span.end)];
  });
  const [{ start }, { end }] = [entries[0]!.span, entries.at(-1)!.span];
  if (added) return [...edits, insertion(end, firstKept >= 0 ? `, ${added}` : added)];
  return firstKept >= 0 ? edits : [erasure(source, outer.start, start), ...edits, erasure(source, end, outer.end)];
}

/** What parts two ops at this place: a line break and the indentation, or a space within a line. */
function separatorAt(source: string, offset: number, lineBreak: string): string {
  let start = offset;
  while (source[start - 1] === ' ' || source[start - 1] === '\t') start--;
  return start === 0 || '\r\n'.includes(source[start - 1]!) ? lineBreak + source.slice(start, offset) : ' ';
}

/** Where the comment lines just above an op start. They stay with it, and may count lines from it. */
function startOfComments(source: string, offset: number): number {
  for (;;) {
    const end = source.lastIndexOf('\n', offset);
    const start = source.lastIndexOf('\n', end - 1) + 1;
    const indentation = end > 0 && /^[ \t]*(?=\/\/)/.exec(source.slice(start, end));
    if (!indentation) return offset;
    offset = start + indentation[0].length;
  }
}

/** Moves an op, with these edits of it, to before the function that it stands in. */
function hoist(source: string, op: Operation, edits: readonly TextEdit[], lineBreak: string): TextEdit[] {
  let top = op;
  while (parentOp(top)!.name !== 'builtin.module') top = parentOp(top)!;
  const text = edits
    .toSorted((a, b) => a.span.start - b.span.start)
    .reduceRight(
      (edited, { span, text: own }) =>
        edited.slice(0, span.start - op.span.start) + own + edited.slice(span.end - op.span.start),
      source.slice(op.span.start, op.span.end),
    );
  const lead = separatorAt(source, op.span.start, lineBreak);
  const start = op.span.start - (source.endsWith(lead, op.span.start) ? lead.length : 0);
  return [
    insertion(top.span.start, text + separatorAt(source, top.span.start, lineBreak)),
    { span: { start, end: op.span.end }, text: '' },
  ];
}

export function editsOf(source: string, draft: Draft, written: OpSpans, lineBreak: string): Edit[] {
  const { op, operands, before, name } = draft;
  const isGeneric = source[op.nameSpan.start] === '"';
  const { spans, end } = operandsOf(source, op);
  const changed = operands.map((operand, i) => (operand === op.operands[i] ? undefined : operand));
  const typeSpans = written.types.slice(0, op.operands.length).map(({ span }) => span);
  const added = draft.added.map((entry) => `${entry.name} = ${entry.value}`).join(', ');
  const dictionaries = dictionariesOf(source, written, end);
  const separator = separatorAt(source, op.span.start, lineBreak);
  const top = before.length > 0 && separator !== ' ' ? startOfComments(source, op.span.start) : op.span.start;
  const edits = [
    { ...insertion(top, before.map((text) => text + separator).join('')), origin: op.span.start },
    ...(name === op.name ? [] : [{ span: op.nameSpan, text: isGeneric ? `"${name}"` : name }]),
    ...listEdits(
      source,
      spans,
      changed.map((operand) => operand?.name),
    ),
    ...(added && dictionaries.length === 0 ? [insertion(end, isGeneric ? ` <{${added}}>` : ` {${added}}`)] : []),
    ...dictionaries.flatMap((dictionary, i) => dictionaryEdits(source, dictionary, draft, i === 0 ? added : '')),
    ...listEdits(
      source,
      typeSpans,
      changed.map((operand) => operand?.type.text),
    ),
  ].filter(({ span, text }) => text !== '' || span.end > span.start);
  return draft.isHoisted ? hoist(source, op, edits, lineBreak) : edits;
}
