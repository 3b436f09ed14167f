// The f64 run follows quantized integers through a body as it does through a function: as the reals that they stand for.
import { F64 } from '../../formats';
import { elementOf, floatType, withElement } from '../../ir';
import type { Block, Operation, Value } from '../../ir';
import { isQuantity } from '../../opdef';
import type { Evaluation, OpDefinition, Registry } from '../../opdef';
import { EvaluationError } from '../../tensor';

const REAL = floatType(F64);
const UNSIGNED_CAST = /\.(?:extui|uitofp|index_castui|castu)$/;

const holdsQuantity = ({ type }: Value): boolean => isQuantity(elementOf(type));
const touchesQuantity = ({ operands, results }: Operation): boolean => [...operands, ...results].some(holdsQuantity);
const opsIn = ({ regions }: Operation): Operation[] => regions[0]!.blocks[0]!.operations.slice(0, -1);

/** Undefined for an op that needs whole numbers. */
function realEvaluate(op: Operation, definition: OpDefinition | undefined): OpDefinition['evaluate'] {
  if (!definition || op.regions.length > 0) return undefined;
  const { evaluate, passesOn, onReals, constantAttribute } = definition;
  // All integers were read as signed when they became reals.
  const signed = !UNSIGNED_CAST.test(op.name);
  if ((!signed && op.operands.some(holdsQuantity)) || onReals?.givesUnsigned?.(op)) return undefined;
  if (constantAttribute) return (evaluation) => [evaluation.numerics.convert(evaluate!(evaluation)[0]!, REAL)];
  if (passesOn !== 'cast') return passesOn || onReals ? (onReals?.evaluate ?? evaluate) : undefined;
  const [result] = op.results;
  if (!holdsQuantity(result!) && result!.type.kind !== 'float') return undefined;
  return ({ numerics, operand, result: layout }) => [
    numerics.convert(operand(0), layout([]).element, undefined, signed),
  ];
}

const followsReals = (op: Operation, ops: Registry): boolean =>
  op.regions.length === 0 && (!touchesQuantity(op) || realEvaluate(op, ops.get(op.name)) !== undefined);

/** Whether the body casts floats to integers, and can go on with the floats instead. */
export function quantizes({ op, ops }: Evaluation): boolean {
  const casts = (inner: Operation): boolean =>
    ops.get(inner.name)?.passesOn === 'cast' && inner.operands[0]!.type.kind === 'float' && touchesQuantity(inner);
  return opsIn(op).some(casts) && opsIn(op).every((inner) => followsReals(inner, ops));
}

/** The evaluation of a copy of the op that has f64 in place of each such integer. */
export function onReals(evaluation: Evaluation): Evaluation {
  const { op, numerics } = evaluation;
  const refused = opsIn(op).find((inner) => !followsReals(inner, evaluation.ops));
  if (refused) throw new EvaluationError(`${refused.name} needs whole numbers`);
  const [ops, copies] = [new Map(evaluation.ops), new Map<Value, Value>()];
  const copyOf = (value: Value, definingOp = value.definingOp): Value => {
    const type = holdsQuantity(value) ? withElement(value.type, REAL) : value.type;
    return copies.get(value) ?? copies.set(value, { ...value, type, definingOp }).get(value)!;
  };
  const { arguments: elements, operations } = op.regions[0]!.blocks[0]!;
  const body: Block = { arguments: elements.map((value) => copyOf(value)), operations: [], parent: undefined };
  for (const [place, inner] of operations.entries()) {
    const evaluate = touchesQuantity(inner) && realEvaluate(inner, evaluation.ops.get(inner.name));
    const name = evaluate ? `${inner.name} #${place}` : inner.name;
    if (evaluate) ops.set(name, { ...ops.get(inner.name)!, evaluate });
    const copy: Operation = { ...inner, name, parent: body, operands: inner.operands.map((value) => copyOf(value)) };
    copy.results = inner.results.map((value) => copyOf(value, copy));
    body.operations.push(copy);
  }
  const operands = evaluation.operands.map((tensor) =>
    isQuantity(tensor.element) ? numerics.convert(tensor, REAL) : tensor,
  );
  const regions = [{ blocks: [body], parent: undefined }];
  return { ...evaluation, op: { ...op, regions }, ops, operands, operand: (position) => operands[position]! };
}
