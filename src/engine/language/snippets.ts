// An op as a filled-in snippet: its sample, fitted to the values at hand and printed as the release spells it.
import { childOps, elementOf, isShaped, printDimension, valuesDefinedBy, walk } from '../ir';
import type { Diagnostic, Operation, Shape, Type, Value } from '../ir';
import { sampleProgram } from '../opdef';
import type { OpDefinition, Release, Sample, SampleOperand } from '../opdef';
import { printOperation } from '../syntax';
import { calleeOf } from './retype';
import type { InferResults } from './retype';

export interface SnippetContext {
  readonly release: Release;
  /** The latest first. */
  readonly scope: readonly Value[];
  /** Every value name in the function, which new ones must avoid. */
  readonly taken: ReadonlySet<string>;
  /** Parses and verifies a program. */
  readonly compile: (program: string) => { readonly module: Operation; readonly diagnostics: readonly Diagnostic[] };
  readonly infer: InferResults;
}

interface OpSnippet {
  /** `%name = `, or nothing. */
  readonly results: string;
  /** From the op's name on, with `${1:placeholders}`. */
  readonly body: string;
  /** The constants that must come first, one a line. */
  readonly constants: readonly string[];
}

/** How many of the latest types in scope each op is tried with. */
const TYPES_TRIED = 3;

export const escapeSnippet = (text: string): string => text.replace(/[$}\\]/g, '\\$&');

/** `tensor<2x3xf32>` is `tensor<2x3x`, `f32` and `>`. */
function splitType(type: string): [before: string, element: string, after: string] {
  const [, before, element] = /^((?:tensor|vector)<(?:[\d?*]+x)*)(.*)>$/.exec(type) ?? [];
  return before === undefined ? ['', type, ''] : [before, element!, '>'];
}

/** The sample with the shape and the element type of its first input changed, wherever they occur, to those of `type`. */
function fitted(sample: Sample, type: Type): Sample | undefined {
  const first = sample.operands.find((operand) => typeof operand === 'string');
  if (first === undefined || type.kind === 'shape') return undefined;
  const [shape, element] = splitType(first);
  // The verifier lets floats into ops that TOSA defines only for integers.
  if (/^i\d/.test(element) && elementOf(type).kind === 'float') return undefined;
  const [newShape, newElement] = [isShaped(type) ? splitType(type.text)[0] : '', elementOf(type).text];
  const change = (written: string, keepsShape = false): string => {
    const [ownShape, ownElement] = splitType(written);
    const before = ownShape === shape && !keepsShape ? newShape : ownShape;
    // Swapped, so that a cast still changes the type.
    const swapped = ownElement === newElement && !keepsShape ? element : ownElement;
    return `${before}${ownElement === element ? newElement : swapped}${before && '>'}`;
  };
  return {
    ...sample,
    operands: sample.operands.map((operand) =>
      typeof operand === 'string' ? change(operand) : { ...operand, type: change(operand.type, true) },
    ),
    results: sample.results.map((result) => change(result)),
    attributes: sample.attributes?.replaceAll(`: ${element}`, `: ${newElement}`),
  };
}

/** The sample's other inputs, with the sizes that they share with the first changed to those of `shape`. */
function sharingSizes(sample: Sample, given: Sample, shape: Shape): Sample {
  const sizesIn = (type: SampleOperand | undefined): string[] =>
    (typeof type === 'string' && splitType(type)[0].match(/\d+/g)) || [];
  const before = sizesIn(given.operands[0]);
  const follow = (size: string, axis: number): string => {
    const shared = before[axis] === size ? axis : before.lastIndexOf(size);
    return shared < 0 ? size : printDimension(shape[shared] ?? 1);
  };
  const operands = sample.operands.map((operand, i) =>
    i === 0 || typeof operand !== 'string'
      ? operand
      : `tensor<${[...sizesIn(given.operands[i]).map(follow), splitType(operand)[1]].join('x')}>`,
  );
  return { ...sample, operands };
}

/** The ways in which the op might take a value of this type, the likeliest first. */
function samplesFor({ sampleFor }: OpDefinition, given: Sample, type: Type): Sample[] {
  const sample = fitted(given, type);
  if (!sample || type.kind !== 'tensor' || !type.shape) return sample ? [sample] : [];
  const { text, shape, element } = type;
  if (!sampleFor) return [sample, sharingSizes(sample, given, shape)];
  const { attributes = sample.attributes, otherOperands = sample.operands.slice(1) } = sampleFor({
    text,
    shape,
    element,
  });
  return [{ ...sample, attributes, operands: [text, ...otherOperands] }];
}

const verifiedOps = new WeakMap<Operation, Operation | undefined>();

/** The op of a sample, with the result types that it needs, if it then verifies. */
function verifiedOp(definition: OpDefinition, sample: Sample, context: SnippetContext): Operation | undefined {
  const { module, diagnostics } = context.compile(sampleProgram({ ...definition, sample: () => sample })!);
  if (!verifiedOps.has(module)) {
    const top = childOps(module);
    const op = [...top, ...childOps(top.at(-1) ?? module)].findLast(({ name }) => name === definition.name);
    const isOwnFault = ({ span }: Diagnostic): boolean => span.start === op?.nameSpan.start;
    const types = op && diagnostics.every(isOwnFault) && !calleeOf(op) && context.infer(op, context.release);
    const results = types && op.results.map((result, i) => ({ ...result, type: types[i]! }));
    verifiedOps.set(module, results ? { ...op, results } : diagnostics.length === 0 ? op : undefined);
  }
  return verifiedOps.get(module);
}

function sampleOp(definition: OpDefinition, context: SnippetContext): Operation | undefined {
  const sample = definition.sample?.([]);
  if (!sample) return undefined;
  const usable = context.scope.filter(({ definingOp }) => !definingOp?.damaged);
  const types = [...new Map(usable.map(({ type }) => [type.text, type])).values()].slice(0, TYPES_TRIED);
  for (const candidate of [...types.flatMap((type) => samplesFor(definition, sample, type)), sample]) {
    const op = verifiedOp(definition, candidate, context);
    if (op) return op;
  }
  return undefined;
}

export function opSnippet(definition: OpDefinition, context: SnippetContext): OpSnippet | undefined {
  const op = sampleOp(definition, context);
  if (!op) return undefined;
  const { ops, rules } = context.release;
  const taken = new Set(context.taken);
  const fresh = (wanted: string): string => {
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`;
    taken.add(name);
    return name;
  };

  const names = new Map<string, string>();
  const unused = [...context.scope];
  for (const { name, type, definingOp } of op.operands) {
    const fits = (value: Value): boolean => !definingOp && value.type.text === type.text;
    const chosen = unused.find(fits) ?? context.scope.find(fits);
    if (chosen && unused.includes(chosen)) unused.splice(unused.indexOf(chosen), 1);
    names.set(name, chosen?.name ?? fresh(name));
  }
  const stem = `%${definition.name.split('.').at(-1)}`;
  walk(op, (inner) => {
    for (const { name } of valuesDefinedBy(inner)) names.set(name, fresh(/^%\d/.test(name) ? stem : name));
  });

  const print = (printed: Operation, mark: (name: string) => string, escape = (text: string): string => text): string =>
    printOperation(printed, { ops, rules, keepNames: true })
      .split(/(%[\w$.-]+)/)
      .map((part, i) => (i % 2 ? mark(names.get(part) ?? part) : escape(part.replace(/(?<=\S) {2}/g, ' '))))
      .join('');
  let stops = 0;
  const placeholder = (name: string): string =>
    op.regions.length > 0 ? escapeSnippet(name) : `\${${++stops}:${escapeSnippet(name)}}`;
  const whole = print(op, placeholder, escapeSnippet);
  const nameAt = op.results.length > 0 ? whole.indexOf(' = ') + ' = '.length : 0;
  return {
    results: whole.slice(0, nameAt),
    body: whole.slice(nameAt),
    constants: op.operands.flatMap(({ definingOp }) => (definingOp ? print(definingOp, (name) => name) : [])),
  };
}
