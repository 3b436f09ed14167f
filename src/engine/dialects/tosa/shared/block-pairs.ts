// A block-scaled value that is held as two tensors: its data and its scales.
import { MX_BLOCK_SIZE } from '../../../formats';
import {
  DYNAMIC,
  compatibleShapes,
  elementCount,
  elementOf,
  printInteger,
  quoted,
  resultType,
  shapeOf,
} from '../../../ir';
import type { Operation, Remedy, Shape, Type } from '../../../ir';
import { suggestScale } from '../../../opdef';
import type { Evaluation, Failure, Finding, ValueSpec } from '../../../opdef';
import type { Contraction } from '../../../tensor';
import { BLOCK_SIZE, blockSizeOf } from './attributes';
import { mxScale, mxValue, tensorOfRanks } from './constraints';
import { sizeAt, sizesClash } from './sizes';

const BLOCK_HELP = `Each run of ${MX_BLOCK_SIZE} elements in the last dimension shares one scale.`;

/** `summedAxes` counts the last axes, along which the op adds products. */
export const dataAndScale = (name: string, rank: number, summedAxes?: number): ValueSpec[] => [
  { name: `${name}_data`, type: tensorOfRanks([rank], mxValue) },
  {
    name: `${name}_scale`,
    type: tensorOfRanks([rank], mxScale),
    suggest: suggestScale,
    fanIn: summedAxes ? (shape) => MX_BLOCK_SIZE * elementCount(shape.slice(-summedAxes)) : undefined,
  },
];

/** The shape of the scales that go with data of this shape. */
export const scaleShapeOf = (data: Shape): Shape =>
  data.map((size, axis) => (axis < data.length - 1 || size === DYNAMIC ? size : Math.trunc(size / MX_BLOCK_SIZE)));

export const changeBlockSize = (size: number): Remedy[] => [
  { kind: 'enum-case', attribute: BLOCK_SIZE.name, enumCase: `BLOCK_SIZE_${size}` },
];

export function blockSizeFault(op: Operation, wanted = MX_BLOCK_SIZE): Failure | undefined {
  if (blockSizeOf(op) === wanted) return undefined;
  return {
    message: `expect block size to be ${wanted}, got ${blockSizeOf(op)}`,
    help: `Data with scales takes BLOCK_SIZE_${MX_BLOCK_SIZE}; BLOCK_SIZE_1 is for data on its own.`,
    remedies: changeBlockSize(wanted),
  };
}

/** A tensor type, with the name that messages give it. */
export interface NamedType {
  readonly name: string;
  readonly type: Type;
}

const describe = ({ name, type }: NamedType): string => `${name} (${quoted(type)})`;

export function sameDataShape(input: NamedType, output: NamedType): Finding {
  if (compatibleShapes(shapeOf(input.type), shapeOf(output.type))) return undefined;
  return `require compatible shapes for ${describe(input)} and ${describe(output)}`;
}

export function wholeBlocks(name: string, shape: Shape | undefined): Finding {
  const last = sizeAt(shape, -1);
  if (last === DYNAMIC || last % MX_BLOCK_SIZE === 0) return undefined;
  return {
    message: `expect last dimension of ${name} (${printInteger(last)}) to be divisible by block_size (${MX_BLOCK_SIZE})`,
    help: BLOCK_HELP,
  };
}

export function oneScalePerBlock(data: NamedType, scale: NamedType): Finding {
  const [dataShape, written] = [shapeOf(data.type), shapeOf(scale.type)];
  if (!dataShape || !written) return undefined;
  const expected = scaleShapeOf(dataShape);
  if (compatibleShapes(expected, written)) return undefined;
  const onlyLastDiffers = written.length > 0 && compatibleShapes(expected.slice(0, -1), written.slice(0, -1));
  return {
    message: onlyLastDiffers
      ? `expect last dimension of ${scale.name} (${written.at(-1)}) to be equal to last dimension of ${data.name} / block_size (${expected.at(-1)})`
      : `require compatible shapes for ${describe(data)} and ${describe(scale)} except for the last dimension`,
    help: BLOCK_HELP,
  };
}

/** For products and convolutions: whether `channels`, called `letter`, make `blocks` whole blocks. */
export function channelBlocksFault(
  op: Operation,
  letter: string,
  channels: number,
  blocks: number,
): Failure | undefined {
  const wrongSize = blockSizeFault(op);
  if (wrongSize || channels === DYNAMIC) return wrongSize;
  if (channels % MX_BLOCK_SIZE !== 0) {
    return {
      message: `expect ${letter} to be a multiple of block size, got ${letter}=${channels}, block_size=${MX_BLOCK_SIZE}`,
      help: BLOCK_HELP,
    };
  }
  if (!sizesClash(channels / MX_BLOCK_SIZE, blocks)) return undefined;
  return {
    message: `expect scale operands dimension 2 to equal ${letter}/block_size (${channels}/${MX_BLOCK_SIZE}), got ${blocks}`,
    help: `${BLOCK_HELP} The scales' last dimension must be ${channels / MX_BLOCK_SIZE}.`,
  };
}

/** For a product whose first operands are data, scale, data, scale, and which sums in its result's type. */
export function scaledFactors({ op, operand }: Evaluation): Pick<Contraction, 'accumulator' | 'a' | 'b' | 'scales'> {
  const [a, b] = [{ tensor: operand(0) }, { tensor: operand(2) }];
  return { accumulator: elementOf(resultType(op)), a, b, scales: [operand(1), operand(3)] };
}
