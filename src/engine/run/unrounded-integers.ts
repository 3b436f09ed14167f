// Integers that stand for real numbers. Their reference keeps the integer type, and holds in f64 what was rounded to it.
import { F64, isWholeFormat, lowestOf } from '../formats';
import { elementOf, floatType, formatOf, integerType, withElement } from '../ir';
import type { Attribute, Operation } from '../ir';
import { isQuantity } from '../opdef';
import type { Evaluation, OpDefinition } from '../opdef';
import { EvaluationError, requireFormat, valueReader } from '../tensor';
import type { Numerics, Tensor } from '../tensor';

const REAL = floatType(F64);

const isUnroundedInteger = ({ element, format }: Tensor): boolean => format === F64 && isWholeFormat(formatOf(element));

/** Whether the op rounds to integers, or is given some that were rounded. */
export function needsReals(
  { passesOn, onReals }: OpDefinition,
  evaluation: Evaluation,
  results: readonly Tensor[],
): boolean {
  if (evaluation.operands.some(isUnroundedInteger)) return true;
  if (!results.some(({ element }) => isQuantity(element))) return false;
  return passesOn === 'cast' ? !isWholeFormat(evaluation.operand(0).format) : (onReals?.rounds?.(evaluation) ?? false);
}

/** The tensor itself if it has fractions or does not fit, so that only then are ops that need whole numbers refused. */
function storedIfWhole(reference: Tensor, actual: Tensor, numerics: Numerics): Tensor {
  const [format, read] = [requireFormat(reference.element), valueReader(reference)];
  const lowest = lowestOf(format);
  for (let index = 0; index < reference.codes.length; index++) {
    const value = read(index);
    if (!Number.isInteger(value) || value < lowest || value > format.max) return reference;
  }
  return numerics.fillIntegers({ element: actual.element, shape: reference.shape }, (index) => BigInt(read(index)));
}

/** The op as if it were written for f64. Its operands keep their types, which say whether a zero point is allowed. */
function retyped(op: Operation): Operation {
  const attributes = [...op.attributes].map(([name, attribute]): [string, Attribute] => [
    name,
    attribute.kind === 'type' && isQuantity(attribute.type) ? { ...attribute, type: REAL } : attribute,
  ]);
  const results = op.results.map((result) =>
    isQuantity(elementOf(result.type)) ? { ...result, type: withElement(result.type, REAL) } : result,
  );
  return { ...op, attributes: new Map(attributes), results };
}

/** `evaluation` has the references as its operands, and `results` are those of the real run. */
export function evaluateOnReals(
  definition: OpDefinition,
  evaluation: Evaluation,
  results: readonly Tensor[],
): Tensor[] {
  const { passesOn, onReals } = definition;
  const { op, numerics } = evaluation;
  const isCast = passesOn === 'cast';
  if (isCast ? results[0]!.format.bits === 1 : !passesOn && !onReals)
    throw new EvaluationError('it needs whole numbers');
  const operands = evaluation.operands.map((operand, position) => {
    if (isUnroundedInteger(operand)) return { ...operand, element: REAL };
    const signed = onReals?.readsUnsigned?.(op, position) ? false : undefined;
    return isCast || isQuantity(operand.element) ? numerics.convert(operand, REAL, undefined, signed) : operand;
  });
  const references = isCast
    ? operands
    : (onReals?.evaluate ?? definition.evaluate!)({
        ...evaluation,
        op: onReals?.evaluate ? op : retyped(op),
        operands,
        operand: (position) => operands[position]!,
        result: (shape, position = 0) =>
          isQuantity(results[position]!.element) ? { element: REAL, shape } : evaluation.result(shape, position),
      });
  return references.map((reference, i) => {
    const actual = results[i]!;
    if (reference.format !== F64) return reference;
    if (!isWholeFormat(actual.format)) return isCast ? numerics.convert(reference, actual.element) : reference;
    // A signless result is unsigned if the op says so, or if it passes on integers of its width that are.
    const unsigned = integerType(actual.format.bits, 'unsigned');
    const isUnsigned =
      onReals?.givesUnsigned?.(op) ??
      evaluation.operands.some((operand) => isUnroundedInteger(operand) && operand.element.text === unsigned.text);
    return storedIfWhole({ ...reference, element: isUnsigned ? unsigned : actual.element }, actual, numerics);
  });
}
