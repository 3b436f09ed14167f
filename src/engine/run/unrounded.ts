// What a tensor would be without rounding.
import { E8M0, F64, MXINT8, blockOf, scaleCode, valueTable } from '../formats';
import type { Operation } from '../ir';
import { runnableElements } from '../opdef';
import type { Evaluation, OpDefinition } from '../opdef';
import { LineMap } from '../syntax/lit';
import { EvaluationError, valueReader } from '../tensor';
import type { Numerics, Reader, Tensor } from '../tensor';
import { evaluateOnReals, needsReals } from './unrounded-integers';

export interface NotComparable {
  readonly reason: string;
  /** The op at which the comparison ended. */
  readonly op: Operation;
}

export type Reference = Tensor | NotComparable;

export const isComparable = (reference: Reference): reference is Tensor => !('reason' in reference);

/** Prints why a value is not comparable, with the line of the op. */
export function refusalPrinter(source: string): (refusal: NotComparable) => string {
  let lines: LineMap | undefined;
  return ({ reason, op }) => `${reason} (line ${(lines ??= new LineMap(source)).range(op.nameSpan).start.line})`;
}

/** Whole numbers and MX scales, whose differences are counted and not measured. */
export function isDiscrete({ format }: Tensor): boolean {
  return format === E8M0 || (format.kind === 'integer' && format !== MXINT8);
}

export function haveSameCodes(a: Tensor, b: Tensor): boolean {
  const sameScales = a.scales?.every((scale, block) => scale === b.scales?.[block]) ?? true;
  return (
    a.format === b.format && sameScales && (a.codes === b.codes || a.codes.every((code, i) => code === b.codes[i]))
  );
}

const NAN_SCALE = scaleCode(NaN);

/** A NaN is damage rather than a choice, so it is neither taken nor replaced. */
function sharedScales(actual: Uint8Array, own: Uint8Array): Uint8Array {
  return own.map((code, block) => (code === NAN_SCALE || actual[block] === NAN_SCALE ? code : actual[block]!));
}

function withSharedScales(actual: Tensor, reference: Tensor, numerics: Numerics): Tensor {
  if (actual.format === E8M0 && reference.format === E8M0)
    return { ...reference, codes: sharedScales(actual.codes as Uint8Array, reference.codes as Uint8Array) };
  if (!actual.scales || !reference.scales || reference.format !== F64) return reference;
  const scales = sharedScales(actual.scales, reference.scales);
  if (scales.every((code, block) => code === reference.scales![block])) return reference;
  const [read, scaleValues] = [valueReader(reference), valueTable(E8M0)];
  const [data] = numerics.unpackBlocks(reference);
  const { codes } = numerics.fillReals(data, (i) => read(i) / scaleValues[scales[blockOf(i)]!]!);
  return { ...reference, codes, scales };
}

/**
 * Without rounding any power of two serves as a scale, so the reference takes those of the real run. Otherwise a block
 * near a threshold would have data twice as large under a scale half as large, and both would look wrong.
 */
function shareScales(actual: readonly Tensor[], references: readonly Tensor[], numerics: Numerics): Tensor[] {
  const [data, scale] = references;
  if (data?.format !== F64 || scale?.format !== E8M0)
    return references.map((reference, i) => withSharedScales(actual[i]!, reference, numerics));
  const [real, packed] = [numerics.packBlocks(actual[0]!, actual[1]!), numerics.packBlocks(data, scale)];
  return numerics.unpackBlocks(withSharedScales(real, packed, numerics));
}

/** The numbers that a constant or an argument was stored from. It is the tensor itself if storing lost nothing. */
export function beforeStoring(stored: Tensor, given: Reader, numerics: Numerics): Tensor {
  const read = valueReader(stored);
  const isKept = (index: number): boolean => Object.is(given(index), read(index));
  if (isDiscrete(stored) || stored.codes.every((_, index) => isKept(index))) return stored;
  return withSharedScales(
    stored,
    numerics.fillReals({ element: stored.element, shape: stored.shape }, given),
    numerics,
  );
}

/** A constant's decimals are those of its data, before any scales. */
function writtenReader(stored: Tensor, written: Float64Array): Reader {
  const [read, scaleValues] = [valueReader(stored), valueTable(E8M0)];
  return (index) => {
    const decimal = written[index % written.length]!;
    if (Number.isNaN(decimal)) return read(index);
    return stored.scales ? decimal * scaleValues[stored.scales[blockOf(index)]!]! : decimal;
  };
}

/** An op that was evaluated in the real run. It is no branch, loop or call. */
export interface EvaluatedOp {
  readonly definition: OpDefinition;
  readonly evaluation: Evaluation;
  readonly results: readonly Tensor[];
}

/** The results of an op without rounding, from other operands. A result that does not differ is the real tensor itself. */
export function evaluateUnrounded(
  evaluated: EvaluatedOp,
  operands: readonly Reference[],
  numerics: Numerics,
): Reference[] {
  const { definition, evaluation, results } = evaluated;
  const { op } = evaluation;
  const refuse = (reason: string): Reference[] => results.map(() => ({ reason, op }));
  const lost = operands.find((operand) => !isComparable(operand));
  if (lost) return results.map(() => lost);
  if (definition.readsBits) return refuse(`${op.name} reads bit patterns, which an unrounded number does not have`);
  const tensors = operands.filter(isComparable);
  const spare = evaluation.spare && tensors[definition.updates!];
  const unrounded: Evaluation = {
    ...evaluation,
    operands: tensors,
    operand: (position) => tensors[position]!,
    spare: spare && spare !== evaluation.spare ? spare : undefined,
    numerics,
    // Sharing the real run's reading would hide what that reading costs.
    semantics: { ...evaluation.semantics, scaleReading: 'value' },
    variables: new Map(),
  };
  const onReals = needsReals(definition, unrounded, results);
  const roundsNothing = results.every(isDiscrete) || definition.updates !== undefined;
  if (!onReals && roundsNothing && operands.every((operand, i) => operand === evaluation.operands[i]))
    return [...results];
  try {
    if (definition.constantAttribute) {
      const { written } = runnableElements(op.attributes.get(definition.constantAttribute)!);
      return results.map((stored) =>
        written ? beforeStoring(stored, writtenReader(stored, written), numerics) : stored,
      );
    }
    const references = onReals ? evaluateOnReals(definition, unrounded, results) : definition.evaluate!(unrounded);
    if (references.some(({ shape }, i) => shape.join() !== results[i]!.shape.join()))
      return refuse(`without rounding, ${op.name} gives another shape`);
    return shareScales(results, references, numerics).map((reference, i) =>
      haveSameCodes(reference, results[i]!) ? results[i]! : reference,
    );
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    return refuse(`without rounding, ${op.name} stops: ${error.message}`);
  }
}
