import { MX_BLOCK_SIZE } from '../formats';
import { elementOf, formatOf, referencesIn, touches } from '../ir';
import type { Operation, Span, Value } from '../ir';
import { operandSpecAt } from '../opdef';
import type { Release } from '../opdef';
import { printAttribute } from '../syntax';
import type { Alias } from '../syntax';
import { mentionAt } from './mentions';
import { attributeFacts, opFacts, opSignature } from './op-facts';
import { lineStart, opAt, pieceAt, textOf, tokensIn } from './parsed-text';
import type { ParsedText } from './parsed-text';
import { formatFacts, typeFacts } from './type-facts';

/** All of it is plain text. */
export interface Explanation {
  readonly span: Span;
  /** A line of MLIR. */
  readonly heading: string;
  readonly paragraphs: readonly string[];
  readonly value?: Value;
}

const LONGEST_HEADING = 300;
const shorten = (text: string): string => (text.length > LONGEST_HEADING ? `${text.slice(0, LONGEST_HEADING)}…` : text);

function explainValue(text: ParsedText, value: Value, span: Span): Explanation | undefined {
  const { name, type, definingOp, position } = value;
  if (definingOp?.damaged) return { span, heading: name, paragraphs: ['The op that defines it has an error.'] };
  const user = opAt(pieceAt(text, span.start), span.start);
  const place = user && span !== value.span ? user.operands.indexOf(value) : -1;
  const isOnce = user?.operands.lastIndexOf(value) === place;
  const role = user && isOnce && operandSpecAt(user, text.release.ops.get(user.name)?.operands ?? [], place);
  const origin = definingOp ? `Result of ${definingOp.name}` : `Argument ${position}`;
  const use = role && !role.variadic ? `; here the operand '${role.name}'` : '';
  return { span, heading: shorten(`${name} : ${type.text}`), paragraphs: [`${origin}${use}.`], value };
}

function explainAlias({ name, value }: Alias, span: Span): Explanation {
  if (!('text' in value) || value.kind === 'opaque')
    return {
      span,
      heading: shorten(`${name} = ${'text' in value ? value.text : printAttribute(value)}`),
      paragraphs: [],
    };
  const element = elementOf(value);
  const format = formatOf(element);
  const blocks = element.kind === 'block-scaled' ? [`Blocks of ${MX_BLOCK_SIZE} elements share one scale.`] : [];
  return {
    span,
    heading: shorten(`${name} = ${value.text}`),
    paragraphs: [...blocks, ...(format ? formatFacts(format) : [])],
  };
}

function explainOp({ release }: ParsedText, op: Operation, releases: readonly Release[]): Explanation | undefined {
  const owner = [release, ...releases].find(({ ops }) => ops.has(op.name));
  const definition = owner?.ops.get(op.name);
  if (!owner || !definition) return undefined;
  return {
    span: op.nameSpan,
    heading: opSignature(definition, owner.rules),
    paragraphs: opFacts(definition, releases),
  };
}

function explainAttribute(text: ParsedText, op: Operation, offset: number): Explanation | undefined {
  const { ops, rules } = text.release;
  const written = pieceAt(text, offset)
    .index.ops.get(op)
    ?.attributes.find(({ span }) => touches(span, offset));
  const spec = ops.get(op.name)?.attributes.find(({ name }) => name === written?.name);
  if (!written || !spec) return undefined;
  // Data may fill the screen, and a hover over all of it would be in the way.
  const isData = op.attributes.get(spec.name)?.kind === 'elements';
  const span = isData ? { start: written.span.start, end: written.valueSpan.start } : written.span;
  if (!touches(span, offset)) return undefined;
  return { span, heading: spec.name, paragraphs: [`Attribute of ${op.name}. ${attributeFacts(spec, rules)}`] };
}

function explainType(source: string, offset: number): Explanation | undefined {
  const line = { start: lineStart(source, offset), end: Math.min(source.length, offset + LONGEST_HEADING) };
  const token = tokensIn(source, line).find(({ start, end }) => offset >= start && offset < end);
  if (!token) return undefined;
  // The lexer takes `x8xf32` for one word.
  const name = textOf(source, token).replace(/^(?:0?x\d*)+(?=[a-z])/, '');
  const paragraphs = typeFacts(name);
  const span = { start: token.end - name.length, end: token.end };
  return paragraphs.length > 0 && touches(span, offset) ? { span, heading: name, paragraphs } : undefined;
}

function explainReference(source: string, offset: number): Explanation | undefined {
  const span = referencesIn(source).find((reference) => touches(reference, offset));
  return (
    span && {
      span: { start: span.start, end: span.end },
      heading: `${span.size.toLocaleString('en')} bytes of constant data`,
      paragraphs: [
        'Its hex digits are kept apart from the text, under this SHA-256. My work › Save as .mlir writes them back.',
      ],
    }
  );
}

export function explainAt(text: ParsedText, offset: number, releases: readonly Release[]): Explanation | undefined {
  const reference = explainReference(text.source, offset);
  if (reference) return reference;
  const mention = mentionAt(text, offset);
  if (mention?.kind === 'value') return explainValue(text, mention.value, mention.span);
  if (mention?.kind === 'alias') return explainAlias(mention.alias, mention.span);
  const op = opAt(pieceAt(text, offset), offset);
  if (op && touches(op.nameSpan, offset)) return explainOp(text, op, releases);
  return explainType(text.source, offset) ?? (op && explainAttribute(text, op, offset));
}
