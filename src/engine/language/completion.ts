// What may be typed at the cursor. The op there is usually unfinished, so its place is told from the text before it.
import { MX_ELEMENT_FORMATS } from '../formats';
import { MXINT8_TYPE, blockScaledTypeOf, findAttribute, printTypes, typesOf, valuesDefinedBy, walk } from '../ir';
import type { Operation, Value } from '../ir';
import type { OpDefinition, Rules } from '../opdef';
import { withinOp } from './attribute-completion';
import { opSignature } from './op-facts';
import { isGeneric, lineStart, pieceAt, textOf, writtenOps } from './parsed-text';
import type { ParsedPiece, ParsedText } from './parsed-text';
import { valuesInScope } from './scope';
import { escapeSnippet, opSnippet } from './snippets';
import type { SnippetContext } from './snippets';
import type { Suggestion } from './suggestion';
import { typeFacts } from './type-facts';

export interface Completion {
  /** How many characters before the cursor a suggestion replaces. */
  readonly typed: number;
  /** And how many after it. */
  readonly following: number;
  readonly suggestions: readonly Suggestion[];
}

/** No more of a statement than this is looked at. */
const LOOK_BACK = 4000;

function structureSnippet(name: string, func: Operation | undefined, scope: readonly Value[]): string {
  if (name === 'func.func')
    return 'func.func @${1:name}(%${2:x}: ${3:tensor<4xf32>}) -> $3 {\n  $0\n  return %$2 : $3\n}';
  if (name !== 'func.return') return name;
  const declared = func && findAttribute(func, 'function_type', 'type')?.type;
  const types = declared?.kind === 'function' ? declared.results : [];
  const names = types.map((type, i) => {
    const value = scope.find((candidate) => candidate.type.text === type.text);
    return `\${${i + 1}:${escapeSnippet(value?.name ?? '%result')}}`;
  });
  return types.length > 0 ? `return ${names.join(', ')} : ${escapeSnippet(printTypes(types))}` : 'return';
}

function opName(definition: OpDefinition, rules: Rules): Suggestion {
  const { name, summary } = definition;
  return {
    kind: 'op',
    label: name === 'func.return' ? 'return' : name,
    documentation: `${opSignature(definition, rules)}\n\n${summary}`,
  };
}

/** What follows an op's name, on its line or the next; not a comment, a closing brace or a new statement. */
const REST_OF_OP = /^(?![ \t]*(?:\/\/|\}|return\b)|\s*%[\w$.:, %-]+=)(?:[ \t]*\S|\s*[%:])/;

function opSuggestions(func: Operation | undefined, isNamed: boolean, context: SnippetContext): Suggestion[] {
  const { ops, rules } = context.release;
  return [...ops.values()].map((definition) => {
    const filled = opSnippet(definition, context);
    return {
      ...opName(definition, rules),
      snippet: filled
        ? (isNamed ? '' : filled.results) + filled.body
        : structureSnippet(definition.name, func, context.scope),
      linesAbove: filled?.constants,
    };
  });
}

function elementTypes({ index }: ParsedPiece, rules: Rules): Suggestion[] {
  const blockScaled = MX_ELEMENT_FORMATS.map((format) => blockScaledTypeOf(format).text);
  const names = [
    ...[...index.aliases.keys()].filter((name) => name.startsWith('!')),
    ...rules.floatTypes,
    ...[1, 4, 8, 16, 32, 48, 64].map((width) => `i${width}`),
    'index',
    MXINT8_TYPE.text,
    ...(rules.blockScaledType ? blockScaled : []),
  ];
  return names.map((label) => ({ kind: 'type', label, documentation: typeFacts(label.replace(/<.*/, '')).join(' ') }));
}

function wholeTypes(piece: ParsedPiece, rules: Rules, scope: readonly Value[]): Suggestion[] {
  const known = typesOf(scope.filter(({ definingOp }) => !definingOp?.damaged)).map(({ text }) => text);
  return [
    ...[...new Set(known)].filter((text) => text.includes('<')).map((label): Suggestion => ({ kind: 'type', label })),
    { kind: 'type', label: 'tensor', snippet: 'tensor<${1:4}x${2:f32}>' },
    { kind: 'type', label: 'vector', snippet: 'vector<${1:4}x${2:f32}>' },
    { kind: 'type', label: '!tosa.shape', snippet: '!tosa.shape<${1:4}>' },
    ...elementTypes(piece, rules),
  ];
}

function namesIn(func: Operation): Set<string> {
  const names = new Set<string>();
  walk(func, (op) => valuesDefinedBy(op).forEach(({ name }) => names.add(name.split('#')[0]!)));
  return names;
}

export function completeAt(
  text: ParsedText,
  offset: number,
  engine: Pick<SnippetContext, 'compile' | 'infer'>,
): Completion {
  const { source, release } = text;
  const piece = pieceAt(text, offset);
  const line = source.slice(Math.max(lineStart(source, offset), offset - LOOK_BACK), offset);
  const word = /[%@#!]?[\w$.]*$/.exec(line)![0];
  const before = line.slice(0, line.length - word.length);
  const offer = (suggestions: readonly Suggestion[], typed = word.length, following = 0): Completion => ({
    typed,
    following,
    suggestions,
  });
  if (/\/\/|"/.test(line.replace(/"[^"]*"/g, ''))) return offer([]);

  const dimensions = /(?:tensor|vector|memref)<(?:[\d?*]+x|\[\d+\]x)*(!?[a-z][\w.]*|!|)$/.exec(line);
  if (dimensions) return offer(elementTypes(piece, release.rules), dimensions[1]!.length);
  if (/^\d/.test(word)) return offer([]);
  if (word.startsWith('@')) {
    const defined = /func\.func\s+(?:\w+\s+)?$/.test(before)
      ? []
      : piece.index.symbols.filter(({ defines }) => defines);
    return offer(defined.map(({ span }) => ({ kind: 'symbol', label: textOf(source, span) })));
  }

  const earlier = writtenOps(piece).filter(({ span }) => span.start < offset);
  const [current, func] = [earlier.at(-1), earlier.findLast(({ name }) => name === 'func.func')];
  const startsStatement = /^\s*(%[\w$.:, %-]+=\s*)?$/.exec(before);
  const statementStart = startsStatement ? offset - line.trimStart().length : (current?.span.start ?? offset);
  const scope = valuesInScope(piece.module, statementStart, release.ops);
  if (word.startsWith('%')) {
    const isDefining = before.trim() === '' || current === func;
    return offer(isDefining ? [] : scope.map(({ name, type }) => ({ kind: 'value', label: name, detail: type.text })));
  }

  const written = current ? source.slice(current.nameSpan.start, offset - word.length) : '';
  const continuesOp = /(?:[,:{(=]|->)\s*$/.test(written) && current !== func && startsStatement?.[1] === undefined;
  if (startsStatement && !continuesOp && !/^[!#]/.test(word)) {
    const [, restOfName = '', rest = ''] = /^([\w$.]*)(.*)/s.exec(source.slice(offset, offset + LOOK_BACK))!;
    if (REST_OF_OP.test(rest)) {
      const names = [...release.ops.values()].map((known) => opName(known, release.rules));
      return offer(names, word.length, restOfName.length);
    }
    const taken = namesIn(func ?? piece.module);
    return offer(opSuggestions(func, startsStatement[1] !== undefined, { release, scope, taken, ...engine }));
  }
  const definition = current && written.length < LOOK_BACK ? release.ops.get(current.name) : undefined;
  const inOp = current && definition && withinOp(written, isGeneric(source, current), definition, release.rules);
  const expectsType = /(?:[:,(=]|->|\bto)\s*$/.test(before) && !/(?:dense|array)<[^>]*$/.test(before);
  if (!word.startsWith('#')) return offer(inOp ?? (expectsType ? wholeTypes(piece, release.rules, scope) : []));
  const aliases = [...piece.index.aliases.keys()].filter((name) => name.startsWith('#'));
  return offer(aliases.map((label) => ({ kind: 'symbol', label })));
}
