// Which structured ops are layers: those whose body adds a product of two inputs to the output.
import { DYNAMIC, elementCount } from '../../ir';
import type { AffineMap, Block, Operation, Value } from '../../ir';
import type { Factor, LayerForm, Registry } from '../../opdef';
import { loopSizes, loopsIn } from './loops';
import { yieldedBy } from './nest';

const isArith = (op: Operation | undefined, name: string): op is Operation =>
  op?.name === `arith.${name}f` || op?.name === `arith.${name}i`;

/** The position of the input that a factor is made from: by casts, by a scale or by subtracting a zero point. */
function inputBehind(factor: Value, body: Block, ops: Registry): number | undefined {
  const op = factor.definingOp;
  if (!op) return body.arguments.includes(factor) ? factor.position : undefined;
  const definition = ops.get(op.name);
  const isPrepared =
    definition?.passesOn === 'cast' || definition?.scaleOperand !== undefined || op.name === 'arith.subi';
  return isPrepared && op.parent === body ? inputBehind(op.operands[0]!, body, ops) : undefined;
}

function multipliedInputs(op: Operation, ops: Registry): number[] | undefined {
  const body = op.regions[0]!.blocks[0]!;
  const [total, addition] = [body.arguments[op.operands.length - 1], yieldedBy(body)[0]?.definingOp];
  if (op.results.length !== 1 || !isArith(addition, 'add') || !addition.operands.includes(total!)) return undefined;
  const product = addition.operands.find((value) => value !== total)?.definingOp;
  if (!isArith(product, 'mul')) return undefined;
  const inputs = product.operands.flatMap((factor) => inputBehind(factor, body, ops) ?? []);
  return new Set(inputs).size === 2 && !inputs.includes(total!.position) ? inputs.sort((a, b) => a - b) : undefined;
}

export function structuredLayer(op: Operation, maps: readonly AffineMap[], ops: Registry): LayerForm | undefined {
  const inputs = multipliedInputs(op, ops);
  if (!inputs) return undefined;
  const parallel = loopsIn(maps.at(-1)!.results);
  const [first, second] = inputs.map((operand) => maps[operand]!.results);
  const summed = loopsIn(first!).filter((loop) => !parallel.includes(loop) && loopsIn(second!).includes(loop));
  if (summed.length === 0) return undefined;
  // A convolution's blocks lie along its channels, which unlike its window are an axis of both factors.
  const isAxisOfBoth = (loop: number): boolean =>
    [first!, second!].every((axes) => axes.some((axis) => axis.kind === 'dimension' && axis.position === loop));
  const blocked = summed.findLast(isAxisOfBoth) ?? summed.at(-1)!;
  const factorOf = (operand: number): Factor => {
    const loops = maps[operand]!.results.map((axis) => loopsIn([axis]));
    const axis = loops.findLastIndex((used) => used.includes(blocked));
    const isSummed = loops.map((used) => used.some((loop) => summed.includes(loop)));
    const [from, to] = [isSummed.indexOf(true), isSummed.lastIndexOf(true)];
    return { operand, axis, summed: isSummed.slice(from, to).includes(false) ? [axis, axis] : [from, to] };
  };
  return {
    factors: [factorOf(inputs[0]!), factorOf(inputs[1]!)],
    hasFilter: !summed.every(isAxisOfBoth),
    products(operands) {
      const sizes = loopSizes(
        maps,
        operands.map((shape) => ({ name: '', shape })),
      );
      return typeof sizes === 'string' || sizes.includes(DYNAMIC) ? NaN : elementCount(sizes);
    },
  };
}
