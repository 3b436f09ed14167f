import { E8M0, F32, MX_BLOCK_SIZE } from '../../../formats';
import { blockScaledType, floatType, formatOf, operandType, resultType } from '../../../ir';
import type { Operation } from '../../../ir';
import { suggestScale } from '../../../opdef';
import type { Check, OpDefinition } from '../../../opdef';
import { Formula } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  BLOCK_SIZE,
  atLeast1DOf,
  blockSizeFault,
  defineTosaOp,
  keyOfOperandsAndResults,
  mxScale,
  mxValue,
  oneScalePerBlock,
  operandShape,
  sameDataShape,
  sampleBlockSize,
  tensorAtLeast1D,
  wholeBlocks,
} from '../shared';
import type { NamedType } from '../shared';
import { undefinedFor } from './kernel';

const inputData = (op: Operation): NamedType => ({ name: 'input_data', type: operandType(op, 0) });
const outputData = (op: Operation): NamedType => ({ name: 'output_data', type: resultType(op) });

const keepsShape: Check = (op) => sameDataShape(inputData(op), outputData(op));

const inputFormsBlocks: Check = (op) => wholeBlocks('input_data', operandShape(op, 0));

const castToBlockScaled = defineTosaOp({
  name: 'cast_to_block_scaled',
  summary:
    'Quantizes to an MX format, as separate data and scales. Each 32 elements get the smallest power of two at which their largest does not overflow.',
  operands: [{ name: 'input_data', type: tensorAtLeast1D }],
  results: [
    { name: 'output_data', type: atLeast1DOf(mxValue) },
    { name: 'output_scale', type: atLeast1DOf(mxScale) },
  ],
  attributes: [BLOCK_SIZE],
  syntax: { kind: 'functional', bareEnums: true },
  checks: [
    keepsShape,
    (op) => blockSizeFault(op),
    inputFormsBlocks,
    (op) => oneScalePerBlock(outputData(op), { name: 'output_scale', type: resultType(op, 1) }),
  ],
  target: { typeKey: keyOfOperandsAndResults(0) },
  evaluate: ({ op, operand, result, numerics }) => {
    const { element } = result(operand(0).shape);
    if (element.kind !== 'float' && element.kind !== 'mxint8') throw undefinedFor(op, element);
    return numerics.unpackBlocks(numerics.convert(operand(0), blockScaledType(element)));
  },
  sample: ([input = 'f32', data = 'f4E2M1FN', scale = E8M0.name]) => ({
    operands: [`tensor<2x32x${input}>`],
    attributes: sampleBlockSize(),
    results: [`tensor<2x32x${data}>`, `tensor<2x1x${scale}>`],
  }),
});

const castFromBlockScaled = defineTosaOp({
  name: 'cast_from_block_scaled',
  summary:
    'Dequantizes MX data: multiplies each element by the scale of its block of 32, and rounds to the result type.',
  operands: [
    { name: 'input_data', type: atLeast1DOf(mxValue) },
    { name: 'input_scale', type: atLeast1DOf(mxScale), suggest: suggestScale },
  ],
  results: [{ name: 'output_data', type: tensorAtLeast1D }],
  attributes: [BLOCK_SIZE],
  syntax: { kind: 'functional', bareEnums: true },
  checks: [
    keepsShape,
    (op) => operandShape(op, 0) && blockSizeFault(op),
    inputFormsBlocks,
    (op) => oneScalePerBlock(inputData(op), { name: 'input_scale', type: operandType(op, 1) }),
  ],
  target: { typeKey: keyOfOperandsAndResults(0, 1) },
  evaluate: ({ operand, result, numerics }) => {
    const [data, scale] = [operand(0), operand(1)];
    const [readData, readScale] = [numerics.reals(data), numerics.reals(scale)];
    const layout = result(data.shape);
    const format = formatOf(layout.element);
    // An f32 holds each product unless that overflows, and then so does any narrower type with an infinity.
    const type =
      format?.kind === 'float' && format.specials === 'ieee' && format.bits <= 32 ? floatType(F32) : undefined;
    const formula = (): Formula | undefined =>
      layout.element.kind === 'float'
        ? Formula.multiply(Formula.read(data), Formula.blockScales(scale), type)
        : undefined;
    const each = (): Tensor =>
      numerics.fillReals(layout, (index) => readData(index) * readScale(Math.floor(index / MX_BLOCK_SIZE)));
    return [numerics.map({ layout, formula }, each)];
  },
  sample: ([data = 'f4E2M1FN', scale = E8M0.name, output = 'f32']) => ({
    operands: [`tensor<2x32x${data}>`, `tensor<2x1x${scale}>`],
    attributes: sampleBlockSize(),
    results: [`tensor<2x32x${output}>`],
  }),
});

export const BLOCK_CAST_OPS: readonly OpDefinition[] = [castToBlockScaled, castFromBlockScaled];
