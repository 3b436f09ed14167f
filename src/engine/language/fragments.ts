// Gives loose ops a function, and a function the arguments that it lacks. The types are those that the uses state.
import {
  MODULE,
  childOps,
  parentOp,
  printResultTypes,
  printTypes,
  touches,
  typesOf,
  valuesDefinedBy,
  walk,
} from '../ir';
import type { Operation, Span, TextEdit, Type, Value } from '../ir';
import { constantOp, operandSpecAt } from '../opdef';
import type { Release } from '../opdef';
import { UNKNOWN_TYPE, isScript } from '../syntax';
import { applyEdits } from './edits';
import { LINE_BREAK, lineStart, nestingOf, parseText, textOf, tokensIn, topOps } from './parsed-text';
import type { ParsedPiece, ParsedText } from './parsed-text';

const MOST_FRAGMENTS = 100;
const FUNCTION = 'func.func';

/** A value that only unknown ops use gets a type that no run holds. */
const printType = (type: Type): string => (type === UNKNOWN_TYPE ? '!unknown.type' : type.text);

/** The values that an op or its regions use and do not define, in the order of their first uses. */
function undefinedIn(root: Operation): Value[] {
  const [defined, used] = [new Set<Value>(), new Set<Value>()];
  walk(root, (op) => {
    for (const value of valuesDefinedBy(op)) defined.add(value);
    for (const value of op.operands) used.add(value);
  });
  return [...used].filter((value) => !defined.has(value)).sort((a, b) => a.span.start - b.span.start);
}

/** One result of several, such as `%0#1`, is no name for an argument. */
const argumentName = (name: string): string => name.replace(/^%(.*)#(\d+)$/, '%from$1_$2');

/** No function may take a shape, so it becomes a constant if its user can say which one fits. */
function shapeConstant(value: Value, func: Operation, { ops }: Release): string | undefined {
  if (value.type.kind !== 'shape') return undefined;
  let text: string | undefined;
  walk(func, (op) => {
    const position = op.operands.indexOf(value);
    const spec = position < 0 ? undefined : operandSpecAt(op, ops.get(op.name)?.operands ?? [], position);
    const [input, result] = [op.operands[0]?.type, op.results[0]?.type].map((type) =>
      type?.kind === 'tensor' ? type.shape : undefined,
    );
    const constant = input && result && spec?.fitting?.(input, result);
    if (constant && constant.every(Number.isSafeInteger)) text ??= constantOp({ type: value.type.text, constant });
  });
  return text && `${argumentName(value.name)} = ${text} // Chosen to fit the types.`;
}

/** The ops that were read between the braces of a function, after the piece's aliases. */
function readBody(body: string, aliases: string, release: Release): { func: Operation | undefined; start: number } {
  const head = `${aliases}\n${FUNCTION} @f() {\n`;
  const [piece] = parseText(`${head}${body}\n}`, release).pieces;
  return { func: topOps(piece!).find((op) => op.name === FUNCTION && op.regions[0]?.blocks[0]), start: head.length };
}

function asFunction(name: string, written: string, aliases: string, release: Release): string | undefined {
  const body = written.replace(
    /^(\s*?)(\.{3}|…|\^[\w$.-]+\s*\(.*\):)(?=[ \t]*$)/gm,
    (line, blank: string, words: string, at: number) =>
      // A label further in is that of an op's region.
      words.startsWith('^') && at > 0 ? line : `${blank}// ${words}`,
  );
  const { func, start } = readBody(body, aliases, release);
  const ops = func ? childOps(func) : [];
  const last = ops.at(-1);
  if (
    !func ||
    !last ||
    !ops.some((op) => op.results.some(({ type }) => type !== UNKNOWN_TYPE) || op.operands.length > 0)
  )
    return undefined;

  const used = new Set<Value>();
  walk(func, (op) => op.operands.forEach((value) => used.add(value)));
  const isEnded = release.ops.get(last.name)?.terminator;
  const results = isEnded
    ? last.operands
    : ops
        .flatMap((op) => op.results)
        .filter(
          (value) => value.name && !used.has(value) && value.type !== UNKNOWN_TYPE && value.type.kind !== 'shape',
        );
  const free = undefinedIn(func).map((value) => ({ value, constant: shapeConstant(value, func, release) }));
  const ending =
    results.length > 0
      ? `return ${results.map((value) => value.name).join(', ')} : ${printTypes(typesOf(results))}`
      : 'return';
  const lastSpan = { start: last.span.start - start, end: last.span.end - start };
  const ended = isEnded ? applyEdits(body, [{ span: lastSpan, text: ending }]) : body;

  const renamed = new Map(free.map(({ value }) => [value.name, argumentName(value.name)]));
  const lines = ended.replace(/%[\w$.-]+#\d+/g, (use) => renamed.get(use) ?? use).split(LINE_BREAK);
  const margin = lines.reduce(
    (least, line) => (/^\s*(?:\/\/|$)/.test(line) ? least : Math.min(least, line.search(/\S/))),
    Infinity,
  );
  const inner = [
    ...free.flatMap(({ constant }) => constant ?? []),
    ...lines.map((line) => line.slice(Math.min(margin, Math.max(0, line.search(/\S/))))),
    ...(isEnded ? [] : [ending]),
  ];
  const parameters = free.flatMap(({ value, constant }) =>
    constant ? [] : `${argumentName(value.name)}: ${printType(value.type)}`,
  );
  const returned = results.length > 0 ? ` -> ${printResultTypes(typesOf(results))}` : '';
  return [
    `${FUNCTION} @${name}(${parameters.join(', ')})${returned} {`,
    ...inner.map((line) => line.trim() && `  ${line}`),
    '}',
  ].join('\n');
}

/** The stretches of a piece whose ops stand in no function. Each ends at a terminator, or at what a module may hold. */
function looseSpans({ source, release }: ParsedText, piece: ParsedPiece): Span[] {
  const spans: Span[] = [];
  let isOpen = false;
  for (const op of childOps(piece.module)) {
    const head = source.slice(op.span.start, Math.min(op.span.end, op.span.start + 200));
    const isSymbol = op.attributes.has('sym_name') || (/^[\w.]+\s+(?:\w+\s+)*@/.test(head) && !/^\S*call\s/.test(head));
    const isEnd = /^return\b/.test(head) || release.ops.get(op.name)?.terminator === true;
    const isOp =
      /^[%^]/.test(head) ||
      /^call\s/.test(head) ||
      isEnd ||
      op.operands.length > 0 ||
      (release.ops.has(op.name) && op.regions.length === 0);
    if (isSymbol || op.name === MODULE || isScript(op) || head.startsWith('}')) isOpen = false;
    else if (isOp) {
      spans.push({ start: isOpen ? spans.pop()!.start : op.span.start, end: op.span.end });
      isOpen = !isEnd;
    }
  }
  return spans;
}

const REST_OF_LINE = /[ \t]*(?:\/\/.*)?/y;
/** The end of the op that the fragment was cut from. */
const CLOSER = /\s*\}(.*)/y;

function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

/** One edit for each stretch of loose ops. It returns what its terminator does, or else the values that nothing uses. */
export function wrappingEdits(text: ParsedText): TextEdit[] {
  const { source, release } = text;
  const edits: TextEdit[] = [];
  let [count, tried] = [0, 0];
  const freshName = (): string => {
    const name = `fragment${++count > 1 ? count : ''}`;
    return source.includes(`@${name}`) ? freshName() : name;
  };
  for (const piece of text.pieces) {
    const spans = looseSpans(text, piece);
    if (spans.length === 0 || textOf(source, piece.span).includes('expected-error')) continue;
    const tops = topOps(piece);
    const aliases = [...piece.index.aliases.values()]
      .map(({ span: { start } }, i, all) =>
        source.slice(
          start,
          Math.min(
            all[i + 1]?.span.start ?? piece.span.end,
            tops.find((op) => op.span.start > start)?.span.start ?? piece.span.end,
          ),
        ),
      )
      .join('\n');
    for (const span of spans) {
      if (++tried > MOST_FRAGMENTS) return edits;
      const lineAt = lineStart(source, span.start);
      const start = source.slice(lineAt, span.start).trim() === '' ? lineAt : span.start;
      const end = span.end + matchAt(REST_OF_LINE, source, span.end)![0].length;
      const func = asFunction(freshName(), source.slice(start, end), aliases, release);
      if (func === undefined) continue;
      const closer = tops[0] === piece.module ? null : matchAt(CLOSER, source, end);
      const rest = closer?.[1]!.trim();
      edits.push({ span: { start, end: end + (closer?.[0].length ?? 0) }, text: rest ? `${func} // ${rest}` : func });
    }
  }
  return edits;
}

/** For the use at `offset` of a name that nothing defines: makes all such names of its function arguments. */
export function argumentsFix(
  source: string,
  piece: ParsedPiece,
  op: Operation,
  offset: number,
): { title: string; edits: TextEdit[] }[] {
  let func: Operation | undefined = op;
  while (func && func.name !== FUNCTION) func = parentOp(func);
  const isReported = ({ span }: Value): boolean => piece.diagnostics.some((error) => error.span.start === span.start);
  const free = func
    ? undefinedIn(func).filter(
        (value) => isReported(value) && !value.definingOp && !value.name.includes('#') && value.type.kind !== 'shape',
      )
    : [];
  if (!func || source[func.nameSpan.start] === '"' || !free.some(({ span }) => touches(span, offset))) return [];
  const tokens = tokensIn(source, { start: func.nameSpan.end, end: childOps(func)[0]!.span.start });
  let depth = 0;
  const close = tokens.findIndex((token) => (depth += nestingOf(token)) === 0 && token.kind === ')');
  if (close < 0) return [];
  const at = tokens[close - 1]!;
  const added = free.map(({ name, type }) => `${name}: ${printType(type)}`).join(', ');
  const title =
    free.length > 1 ? `Make ${free.length} undefined values arguments` : `Make ${free[0]!.name} an argument`;
  return [{ title, edits: [{ span: { start: at.end, end: at.end }, text: at.kind === '(' ? added : `, ${added}` }] }];
}
