import { arrayAttribute, elementOf, isStatic, operandType, printInteger, resultType, sameType } from '../../../ir';
import type { Shape } from '../../../ir';
import { integerArrayKind } from '../../../opdef';
import type { Check, Evaluation, Finding } from '../../../opdef';
import { stridesOf, viewOf } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  defineTosaOp,
  keyOfOperandsAndResults,
  operandShape,
  resultShape,
  sampleTensor,
  sizesClash,
  tensorAtLeast1D,
} from '../shared';
import { exactCount } from './movement';

const permuted = (values: readonly number[], perms: readonly number[]): number[] => perms.map((axis) => values[axis]!);

const elementTypesMatch: Check = (op) => {
  const element = elementOf(operandType(op, 0));
  if (sameType(element, elementOf(resultType(op)))) return undefined;
  return 'failed to verify that all of {input1, output} have same element type';
};

function onePermPerAxis(subject: string, shape: Shape | undefined, length: number): Finding {
  if (!shape || shape.length === length) return undefined;
  return `expected perms attribute to have size ${shape.length} (${subject} rank) but got size ${length}`;
}

const ranksAgree: Check = (op) => {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  const { length } = arrayAttribute(op, 'perms');
  if (!input) return onePermPerAxis('output', output, length);
  const keepsRank = !output || output.length === input.length;
  return (
    onePermPerAxis('input', input, length) ??
    (keepsRank ? undefined : 'expected input tensor rank to equal result tensor rank')
  );
};

const isPermutation: Check = (op) => {
  const perms = arrayAttribute(op, 'perms');
  const named = new Set(perms);
  if (perms.every((_, axis) => named.has(axis))) return undefined;
  return {
    message: 'expected valid permutation indices',
    help: `perms must name each axis from 0 to ${perms.length - 1} exactly once.`,
  };
};

const resultIsPermuted: Check = (op) => {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!input || !output) return undefined;
  const perms = arrayAttribute(op, 'perms');
  const wanted = permuted(input, perms);
  const axis = wanted.findIndex((size, i) => sizesClash(size, output[i]!));
  if (axis < 0) return undefined;
  const countsDiffer = isStatic(input) && isStatic(output) && exactCount(input) !== exactCount(output);
  return {
    message: countsDiffer
      ? `expected input1 and output to have same numbers of elements, got ${exactCount(input)} and ${exactCount(output)}`
      : `expected output tensor dim ${axis} to match input dim ${perms[axis]} with value of ${printInteger(wanted[axis]!)}`,
    help: 'Axis i of the result is axis perms[i] of the input.',
  };
};

const blocksStayInnermost: Check = (op, rules) => {
  const perms = arrayAttribute(op, 'perms');
  const hasBlocks = rules.layoutKeepsBlocks && elementOf(operandType(op, 0)).kind === 'block-scaled';
  if (!hasBlocks || perms.length === 0 || perms.at(-1) === perms.length - 1) return undefined;
  return {
    message: 'expected no-op permutation on innermost dimension for block scaled input',
    help: 'Blocks run along the last axis, so it must stay last. To move it, cast to a float type first.',
  };
};

function evaluate({ op, operand, numerics, result }: Evaluation): Tensor[] {
  const [input, perms] = [operand(0), arrayAttribute(op, 'perms')];
  const shape = permuted(input.shape, perms);
  return [viewOf(numerics, result(shape), input, { shape, strides: permuted(stridesOf(input.shape), perms) })];
}

export const transpose = defineTosaOp({
  name: 'transpose',
  summary: 'Reorders the axes of a tensor: axis i of the result is axis perms[i] of the input.',
  operands: [{ name: 'input1', type: tensorAtLeast1D }],
  attributes: [{ name: 'perms', kind: integerArrayKind(32) }],
  results: [{ name: 'output', type: tensorAtLeast1D }],
  traits: [elementTypesMatch],
  checks: [ranksAgree, isPermutation, resultIsPermuted, blocksStayInnermost],
  target: { typeKey: keyOfOperandsAndResults(0) },
  evaluate,
  passesOn: 'rearrangement',
  sampleFor({ shape, element }) {
    // The last two axes change places, unless the last holds blocks.
    const free = shape.length - Number(element.kind === 'block-scaled');
    const perms = shape.map((_, axis) => (free > 1 && axis >= free - 2 && axis < free ? 2 * free - 3 - axis : axis));
    return { attributes: `perms = array<i32: ${perms.join(', ')}>` };
  },
  sample: ([element = 'f32']) => ({
    operands: [sampleTensor([2, 3, 2], element)],
    attributes: 'perms = array<i32: 1, 0, 2>',
    results: [sampleTensor([3, 2, 2], element)],
  }),
});
