import { E8M0, MX_BLOCK_SIZE, MX_ELEMENT_FORMATS } from '../../../formats';
import { DYNAMIC, elementCount, formatOf, isStatic, quoted } from '../../../ir';
import type { Shape, ShapedType, Type } from '../../../ir';
import { anyFloat, anyOf, anySignless, anyUnsigned, constraint, signless } from '../../../opdef';
import type { Rules, TypeConstraint } from '../../../opdef';

const QUANTIZED_WIDTHS = [4, 8, 16, 32];

export const tosaInteger = anyOf([anyUnsigned, anySignless]);
export const integerOrFloat = anyOf([tosaInteger, anyFloat]);

export const tosaNumber = constraint(
  'number',
  (type, rules) =>
    integerOrFloat.accepts(type, rules) ||
    type.kind === 'mxint8' ||
    type.kind === 'block-scaled' ||
    (type.kind === 'quantized' && QUANTIZED_WIDTHS.includes(type.storageType.width)),
);

export const mxValue = constraint('micro-scaling format number', (type) => {
  const format = type.kind === 'float' || type.kind === 'mxint8' ? formatOf(type) : undefined;
  return format !== undefined && MX_ELEMENT_FORMATS.includes(format);
});

export const mxScale = constraint('micro-scaling format scale number', (type) => type.text === E8M0.name);

/** Why a tensor of block-scaled elements is malformed, if it is. Only a constant's attribute may hold scale values. */
export function blockScaledFault(
  type: ShapedType,
  mayHoldScales = false,
): { reason: string; help: string } | undefined {
  const { element, shape } = type;
  if (element.kind !== 'block-scaled') return undefined;
  const scaleCount = element.scaleCodes.length;
  if (scaleCount > 0 && !mayHoldScales) {
    return {
      reason: 'block scaled tensor type with scale values is not allowed',
      help: `tensor type ${quoted(type)} does not support scale values for this operation; they belong only in the type inside a constant's attribute.`,
    };
  }
  if (!shape) return undefined;
  const last = shape.at(-1);
  const blockHelp = `A block is ${MX_BLOCK_SIZE} consecutive elements of the last dimension.`;
  if (last === undefined)
    return { reason: 'block scaled tensor type must have rank greater than zero', help: blockHelp };
  const blocks = Math.floor(elementCount(shape) / MX_BLOCK_SIZE);
  if (scaleCount > 0 && isStatic(shape) && scaleCount !== blocks) {
    return {
      reason: `block scaled tensor type with scale values must have scale values for each block, expected ${blocks}, got ${scaleCount}`,
      help: `tensor type ${quoted(type)} has ${blocks} blocks but got ${scaleCount} scale values`,
    };
  }
  if (last === DYNAMIC || last % MX_BLOCK_SIZE === 0) return undefined;
  return {
    reason: `last dimension of block scaled tensor type (${last}) must be divisible by block size (${MX_BLOCK_SIZE})`,
    help: blockHelp,
  };
}

function explainTensor(type: Type, rules: Rules): { reason?: string; help: string } | undefined {
  if (type.kind !== 'tensor')
    return { help: 'TOSA ops work on tensors; a single number is written tensor<f32> or tensor<1xf32>.' };
  if (type.shape?.includes(0)) return { help: 'TOSA has no empty tensors: every dimension must be at least 1.' };
  const fault = blockScaledFault(type);
  return fault && (rules.detailedTensorConstraints ? fault : { help: fault.help });
}

function tensorWhere(
  noun: string,
  element: TypeConstraint,
  fits: (shape: Shape | undefined) => boolean,
): TypeConstraint {
  return {
    summary: (rules) => `${noun} of ${element.summary(rules)} values`,
    accepts: (type, rules) =>
      type.kind === 'tensor' &&
      fits(type.shape) &&
      !type.shape?.includes(0) &&
      element.accepts(type.element, rules) &&
      !blockScaledFault(type),
    explain: explainTensor,
  };
}

export const tensorOf = (element: TypeConstraint): TypeConstraint =>
  tensorWhere('tosa-conformant tensor', element, () => true);

function unrankedOr(
  unrankedElement: TypeConstraint,
  ranked: TypeConstraint,
  summary?: TypeConstraint['summary'],
): TypeConstraint {
  const unranked = tensorWhere('tosa-conformant unranked tensor', unrankedElement, (shape) => !shape);
  return { ...anyOf([unranked, ranked], summary), explain: explainTensor };
}

/** Unranked, or of one of the ranks. Upstream lets the unranked form of some constraints hold other elements. */
export function tensorOfRanks(
  ranks: readonly number[],
  element: TypeConstraint,
  unrankedElement = element,
): TypeConstraint {
  const noun = `${ranks.map((rank) => `${rank}D`).join('/')} tensor`;
  return unrankedOr(
    unrankedElement,
    tensorWhere(noun, element, (shape) => ranks.includes(shape?.length ?? -1)),
  );
}

/** Unranked, or of shape `1`. */
export function scalarTensorOf(element: TypeConstraint, unrankedElement = element): TypeConstraint {
  return unrankedOr(
    unrankedElement,
    tensorWhere('tosa-conformant scalar tensor', element, (shape) => shape?.length === 1 && shape[0] === 1),
  );
}

export function atLeast1DOf(element: TypeConstraint): TypeConstraint {
  const noun = 'tosa-conformant tensor of at least rank 1';
  const tensor = tensorWhere(noun, element, (shape) => shape?.length !== 0);
  return { ...tensor, summary: (rules) => (rules.detailedTensorConstraints ? tensor.summary(rules) : noun) };
}

/** A tensor of numbers that is unranked or has this rank. */
export function tensorND(rank: number): TypeConstraint {
  const tensor = tensorWhere(
    `${rank}D tosa-conformant tensor`,
    tosaNumber,
    (shape) => (shape?.length ?? rank) === rank,
  );
  return {
    ...tensor,
    summary: (rules) => (rules.detailedTensorConstraints ? tensor.summary(rules) : `${rank}-d tosa-conformant tensor`),
  };
}

export const anyTensor = tensorOf(tosaNumber);
export const boolTensor = tensorOf(signless(1));
export const floatTensor = tensorOf(anyFloat);
export const tensorAtLeast1D = atLeast1DOf(tosaNumber);

export const anyShape = constraint('Shape with static rank and Index element type', (type) => type.kind === 'shape');

export function shapeOfRank(rank: number): TypeConstraint {
  return constraint(`Tosa shape type of rank ${rank}`, (type) => type.kind === 'shape' && type.rank === rank);
}
