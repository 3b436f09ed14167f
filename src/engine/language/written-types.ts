// Where an op writes the types of its operands, and a function those of its results.
import type { Operation, Span } from '../ir';
import { nestingOf, tokensIn } from './parsed-text';
import type { Token } from './parsed-text';

/** The tokens that no bracket encloses, by their places. */
function outerPlaces(tokens: readonly Token[]): number[] {
  let depth = 0;
  return tokens.flatMap((token, i) => {
    const isOuter = depth === 0;
    depth += nestingOf(token);
    return isOuter ? [i] : [];
  });
}

const ENDS_TYPE = new Set([',', '{', ')', 'to', 'loc', 'attributes']);

/** The types that `tokens` begins with, in parentheses or not. */
function typeList(tokens: readonly Token[]): Span[] {
  const isEnclosed = tokens[0]?.kind === '(';
  const inner = tokens.slice(Number(isEnclosed));
  const spans: Span[] = [];
  let first: number | undefined = 0;
  for (const place of [...outerPlaces(inner), inner.length]) {
    const text = inner[place]?.text;
    if (text !== undefined && !ENDS_TYPE.has(text)) continue;
    if (first !== undefined && place > first) spans.push({ start: inner[first]!.start, end: inner[place - 1]!.end });
    if (text !== ',' && !(isEnclosed && text === '{')) break;
    first = text === ',' ? place + 1 : undefined;
  }
  return spans;
}

function typesAfter(source: string, op: Operation, mark: ':' | '->'): Span[] {
  const tokens = tokensIn(source, { start: op.nameSpan.end, end: op.span.end });
  const place = outerPlaces(tokens).findLast((i) => tokens[i]!.kind === mark);
  return place === undefined ? [] : typeList(tokens.slice(place + 1));
}

/** Empty where the op's form does not write one type for each operand. */
export function writtenOperands(source: string, op: Operation): { name: Span; type: Span }[] {
  const types = typesAfter(source, op, ':');
  const tokens = tokensIn(source, { start: op.nameSpan.end, end: op.span.end });
  const names = tokens.flatMap((token, i) => {
    const last = /^#\d/.test(tokens[i + 1]?.text ?? '') ? tokens[i + 1]! : token;
    return token.kind === 'percent-id' ? [{ start: token.start, end: last.end }] : [];
  });
  return types.length === names.length ? names.map((name, i) => ({ name, type: types[i]! })) : [];
}

export const functionResultSpans = (source: string, func: Operation): Span[] => typesAfter(source, func, '->');
