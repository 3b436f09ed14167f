// The parts from which TOSA ops write their samples.
import { MX_BLOCK_SIZE } from '../../../formats';
import type { Shape } from '../../../ir';
import type { OpDefinition, SampleOperand } from '../../../opdef';

const isBlockScaled = (element: string): boolean => element.startsWith('!tosa.block_scaled');

/** With block-scaled elements, the last size counts blocks. */
export const sampleSizes = (shape: Shape, element: string): number[] =>
  shape.map((size, axis) => (axis === shape.length - 1 && isBlockScaled(element) ? size * MX_BLOCK_SIZE : size));

export const sampleTensor = (shape: Shape, element: string): string =>
  `tensor<${sampleSizes(shape, element).join('x')}x${element}>`;

/** For an op that works on any shape: one that also suits the op's `otherElements`. */
export const smallTensor = (element: string, ...otherElements: string[]): string =>
  `tensor<${[element, ...otherElements].some(isBlockScaled) ? `1x${MX_BLOCK_SIZE}` : '2x3'}x${element}>`;

/** A last size that suits all of these element types. */
export const sampleChannels = (elements: readonly string[]): number =>
  elements.some(isBlockScaled) ? MX_BLOCK_SIZE : 4;

/** A constant of one element, such as a zero point or a shift. */
export const sampleScalar = (element: string, constant = 0): SampleOperand => ({
  type: `tensor<1x${element}>`,
  constant,
});

export const sampleShape = (...sizes: number[]): SampleOperand => ({
  type: `!tosa.shape<${sizes.length}>`,
  constant: sizes,
});

export const sampleBlockSize = (size = MX_BLOCK_SIZE): string => `block_size = #tosa.block_size<BLOCK_SIZE_${size}>`;

export const alongLastAxis: OpDefinition['sampleFor'] = ({ shape }) => ({
  attributes: `axis = ${shape.length - 1} : i32`,
});
