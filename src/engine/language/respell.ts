// Between `{axis = 1 : i32}` and `axis(1)`. Only the attributes are rewritten, and each op keeps its lines and comments.
import type { Attribute, Operation, Span, TextEdit } from '../ir';
import type { AttributeSpec, OpDefinition, Rules } from '../opdef';
import { printAttribute, printShortForm } from '../syntax';
import type { WrittenAttribute } from '../syntax';
import { LINE_BREAK, isGeneric, textOf, tokensIn, writtenOps } from './parsed-text';
import type { ParsedText } from './parsed-text';

export type Spelling = 'dictionary' | 'keyword';

export interface Respelling {
  /** One for each op that changes. */
  readonly edits: readonly TextEdit[];
  /** How many ops could not be read, or not be rewritten without loss. */
  readonly left: number;
}

/** An attribute in its new spelling, and the brackets that it goes in; a clause has none. */
interface Item {
  readonly text: string;
  readonly group: '' | '{}' | '<{}>';
}

/** An op's own attribute, as it is written now. */
interface Own {
  readonly spec: AttributeSpec;
  readonly attribute: Attribute;
  readonly value: string;
}

const isAlias = (value: string): boolean => /^#[\w$-]+$/.test(value);
const isSameInBoth = ({ spec, value }: Own): boolean =>
  isAlias(value) || ['full', 'type', 'string', 'bool'].includes(spec.kind.short.form);

function asClause(own: Own, { syntax }: OpDefinition): string {
  const { spec, attribute, value } = own;
  const short = isSameInBoth(own) ? value : printShortForm(attribute, spec.kind.short);
  if (syntax.kind !== 'sequence')
    return attribute.kind === 'enum' ? spec.name + short.replace(/^#/, ' #') : `${spec.name}(${short})`;
  const keyword = syntax.elements.flatMap((part) =>
    typeof part !== 'string' && part.element === 'attribute' && part.name === spec.name ? (part.keyword ?? '') : [],
  );
  return `${keyword.join('')}${short}`;
}

function asEntry(own: Own, bareEnums: boolean): string {
  const { spec, attribute, value } = own;
  const full = bareEnums && attribute.kind === 'enum' ? attribute.cases.join() : printAttribute(attribute);
  return `${spec.name} = ${isSameInBoth(own) ? value : full}`;
}

/** The line breaks and comments in a span that otherwise holds only punctuation; empty if it is on one line. */
function breaksIn(source: string, span: Span): string {
  const ends = [span.start, ...tokensIn(source, span).flatMap(({ start, end }) => [start, end]), span.end];
  const blanks = ends.flatMap((start, i) => (i % 2 ? [] : [source.slice(start, ends[i + 1])]));
  return blanks.filter((blank) => LINE_BREAK.test(blank)).join('');
}

/** `breaks` has an entry before each item, and one after the last. */
function joinItems(items: readonly Item[], breaks: readonly string[]): string {
  const opener = (item?: Item): string => item?.group.slice(0, item.group.length / 2) ?? '';
  const closer = (item?: Item): string => item?.group.slice(item.group.length / 2) ?? '';
  return breaks
    .map((lineBreak, i) => {
      const [before, after] = [items[i - 1], items[i]];
      const continues = before !== undefined && before.group !== '' && before.group === after?.group;
      const [close, open] = continues ? [',', ''] : [closer(before), opener(after)];
      return `${close}${lineBreak || ' '}${open}${after?.text ?? ''}`;
    })
    .join('');
}

/** The attributes that stand together between the operands and the types. */
function movableSpecs({ syntax, attributes }: OpDefinition, spelling: Spelling): readonly AttributeSpec[] {
  if (syntax.kind === 'functional') return attributes;
  // The clauses of arith are read by every release.
  if (syntax.kind === 'hooks' || spelling === 'dictionary') return [];
  const parts = syntax.elements.filter((part) => typeof part !== 'string');
  return parts
    .slice(parts.findIndex(({ element }) => element === 'operands'))
    .flatMap((part) => (part.element === 'attribute' ? attributes.filter(({ name }) => name === part.name) : []));
}

function respellOp(
  source: string,
  op: Operation,
  definition: OpDefinition,
  all: readonly WrittenAttribute[],
  spelling: Spelling,
  rules: Rules,
): TextEdit | 'left' | undefined {
  const specs = movableSpecs(definition, spelling);
  const head = all.length > 0 ? tokensIn(source, { start: op.nameSpan.end, end: op.span.end }) : [];
  const lastOperand = head.findLastIndex(({ kind }) => kind === 'percent-id');
  const start =
    (/^#\d/.test(head[lastOperand + 1]?.text ?? '') ? head[lastOperand + 1] : head[lastOperand])?.end ??
    op.nameSpan.end;
  const written = all.filter(({ span }) => span.start >= start);
  const brace = head.find(
    (token) => token.kind === '{' && !written.some(({ span }) => span.start <= token.start && token.end <= span.end),
  );
  const isClause = ({ span }: WrittenAttribute): boolean => !brace || span.start < brace.start;
  const isOwn = (entry: WrittenAttribute): boolean => specs.some(({ name }) => name === entry.name);
  if (!written.some((entry) => isOwn(entry) && isClause(entry) === (spelling === 'dictionary'))) return undefined;

  const own = specs.flatMap((spec): Own[] => {
    const [entry, attribute] = [written.find(({ name }) => name === spec.name), op.attributes.get(spec.name)];
    return entry && attribute ? [{ spec, attribute, value: textOf(source, entry.valueSpan) }] : [];
  });
  const isSafe = (entry: Own): boolean =>
    entry.spec.kind.accepts(entry.attribute, rules) && (isSameInBoth(entry) || !LINE_BREAK.test(entry.value));
  const splitsEntry = (entry: WrittenAttribute): boolean =>
    isOwn(entry) && source.slice(entry.span.start, entry.valueSpan.start).includes('//');
  if (own.length !== written.filter(isOwn).length || !own.every(isSafe) || written.some(splitsEntry)) return 'left';

  const { syntax } = definition;
  const needsGeneric = spelling === 'dictionary' && syntax.kind === 'functional' && syntax.keywordOnly === true;
  const bareEnums = syntax.kind === 'functional' && syntax.bareEnums === true && !needsGeneric;
  const items: Item[] =
    spelling === 'keyword'
      ? own.map((entry) => ({ text: asClause(entry, definition), group: '' }))
      : own
          .toSorted((a, b) => (a.spec.name < b.spec.name ? -1 : 1))
          .map((entry) => ({ text: asEntry(entry, bareEnums), group: needsGeneric ? '<{}>' : '{}' }));
  for (const { span } of written.filter((entry) => !isOwn(entry)))
    items.push({ text: textOf(source, span), group: '{}' });

  const end = head.find((token) => token.kind === ':' && token.start >= written.at(-1)!.span.end)?.start;
  if (end === undefined) return 'left';
  const breaks = [...written, undefined].map((entry, i) =>
    breaksIn(source, { start: written[i - 1]?.span.end ?? start, end: entry?.span.start ?? end }),
  );
  const operands = source.slice(op.nameSpan.end, start);
  const lead = needsGeneric ? `"${op.name}"(${operands.replace(/^ +/, '')})` : textOf(source, op.nameSpan) + operands;
  const edit = { span: { start: op.nameSpan.start, end }, text: lead + joinItems(items, breaks) };
  return edit.text.split(LINE_BREAK).length === textOf(source, edit.span).split(LINE_BREAK).length ? edit : 'left';
}

/** Ops in the generic form stay so, since every release reads it. */
export function respell({ source, pieces, release }: ParsedText, spelling: Spelling): Respelling {
  const outcomes = pieces.flatMap((piece) =>
    writtenOps(piece).map((op) => {
      const [definition, spans] = [release.ops.get(op.name), piece.index.ops.get(op)];
      if (!definition || isGeneric(source, op) || movableSpecs(definition, spelling).length === 0) return undefined;
      return op.damaged || !spans
        ? 'left'
        : respellOp(source, op, definition, spans.attributes, spelling, release.rules);
    }),
  );
  return {
    edits: outcomes.filter((outcome) => typeof outcome === 'object'),
    left: outcomes.filter((outcome) => outcome === 'left').length,
  };
}
