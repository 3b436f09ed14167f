// How .safetensors and .npz checkpoints pair a tensor's codes with its scales.
import { E4M3FN, E8M0, MX_BLOCK_SIZE, SCALE_RULES, valueTable } from '../../formats';
import type { FloatFormat } from '../../formats';
import { bytesPerCode, elementCount } from '../../ir';
import type { Shape } from '../../ir';
import { valuesOf } from '../../tensor';
import { NVFP4_BLOCK_SIZE, schemesFor } from '../../tensor/quantize';
import { PACKED_FP4, plain } from '../encodings';
import type { Encoding } from '../encodings';
import { DataError, quote } from '../source';
import { readStored, shapeAs } from '../stored';
import type { Member, StoredArray } from '../stored';
import type { CodedArray } from './coded';

type Part = StoredArray & { readonly name: string; readonly encoding: Encoding };

interface Parts {
  readonly codes: Part;
  readonly scales: Part;
  /** A scale for the whole tensor, or the zero points. */
  readonly extra: Part | undefined;
}

/** What a layout makes of its parts. */
interface Reading extends Pick<CodedArray, 'title' | 'shape' | 'makers'> {
  readonly encoding: Encoding;
  readonly scaleEncoding: Encoding;
  /** The shape that the scales must have, but for sizes of 1. */
  readonly scaleShape: Shape;
  readonly blockLength: number;
  readonly rowLength?: number;
  readonly blockRows?: number;
  /** Makes a block's factor of its scale and the tensor's. */
  readonly combine?: (scale: number, tensorScale: number) => number;
}

interface Layout {
  /** The endings of the names of its codes, its scales and any third part, after a common stem. */
  readonly endings: readonly (readonly [codes: string, scales: string, extra?: string])[];
  /** Undefined if the parts are not of this layout's types. */
  readonly read: (parts: Parts) => Reading | undefined;
}

const TILE = 128;

const isOf = ({ encoding }: Part, ...names: string[]): boolean => names.includes(encoding.name);
const isFp8 = ({ encoding: { format } }: Part): boolean =>
  format.kind === 'float' && format.bits === 8 && format !== E8M0;
const isWide = ({ encoding: { format } }: Part): boolean => format.kind === 'float' && format.bits >= 16;
const holdsPowers = (part: Part): boolean => isOf(part, 'ui8', E8M0.name);
const holdsFp4 = (part: Part): boolean => isOf(part, 'ui8', PACKED_FP4.name);

const inBlocks = (shape: Shape, length: number): Shape => [
  ...shape.slice(0, -1),
  Math.ceil((shape.at(-1) ?? 1) / length),
];

function mxReading(encoding: Encoding, shape: Shape): Reading {
  const scheme = schemesFor().find(({ family, element }) => family === 'mx' && element === encoding.format);
  const makers = scheme ? SCALE_RULES.map((rule) => `${scheme.format}/${rule}`) : [];
  const blocks = { scaleShape: inBlocks(shape, MX_BLOCK_SIZE), blockLength: MX_BLOCK_SIZE };
  return {
    title: scheme?.title ?? `MX ${encoding.name}`,
    shape,
    encoding,
    scaleEncoding: plain(E8M0),
    ...blocks,
    makers,
  };
}

function nvfp4(title: string, combine: Reading['combine']): Layout['read'] {
  return ({ codes, scales, extra }) => {
    if (!extra || !holdsFp4(codes) || !isOf(scales, E4M3FN.name, 'ui8')) return undefined;
    const shape = shapeAs(codes, PACKED_FP4);
    const blocks = { scaleShape: inBlocks(shape, NVFP4_BLOCK_SIZE), blockLength: NVFP4_BLOCK_SIZE };
    return {
      title,
      shape,
      encoding: PACKED_FP4,
      scaleEncoding: plain(E4M3FN),
      ...blocks,
      combine,
      makers: ['nvfp4', 'nvfp4-4over6'],
    };
  };
}

/** One scale for the tensor, one for each channel, or one for each tile or group: their shape tells which. */
function floatScaled({ codes, scales }: Parts): Reading | undefined {
  const { shape, encoding } = codes;
  if (!(isFp8(codes) || isOf(codes, 'i8')) || !isWide(scales)) return undefined;
  const [count, columns, name] = [elementCount(scales.shape), shape.at(-1) ?? 1, encoding.name];
  const base = { shape, encoding, scaleEncoding: scales.encoding };
  const custom = (block: string | number): string[] => [`custom:${name}:block=${block}:scale=f32`];
  if (count === 1 && scales.shape.length < 2) {
    return {
      ...base,
      title: `${name}, one scale`,
      scaleShape: [],
      blockLength: columns,
      blockRows: Infinity,
      makers: [`${name}-scaled`],
    };
  }
  const channels = [shape.slice(0, 1), shape.slice(0, -1)].find((sizes) => hasShape(scales, sizes));
  if (channels && shape.length > 1 && count > 1) {
    const rowLength = elementCount(shape) / count;
    return {
      ...base,
      title: `${name} by channel`,
      scaleShape: channels,
      rowLength,
      blockLength: rowLength,
      makers: custom('row'),
    };
  }
  const length = columns / (scales.shape.at(-1) ?? 1);
  if (
    Number.isInteger(length) &&
    elementCount(shape) === count * length &&
    length < columns &&
    !scales.name.endsWith('_inv')
  ) {
    return {
      ...base,
      title: `${name} in groups of ${length}`,
      scaleShape: inBlocks(shape, length),
      blockLength: length,
      makers: custom(length),
    };
  }
  if (count === 1 && !scales.name.endsWith('_inv'))
    return floatScaled({ codes, scales: { ...scales, shape: [] }, extra: undefined });
  const scaleShape = [...shape.slice(0, -2), ...shape.slice(-2).map((size) => Math.ceil(size / TILE))];
  return {
    ...base,
    title: `${name} in ${TILE}x${TILE} tiles`,
    scaleShape,
    blockLength: TILE,
    blockRows: TILE,
    makers: custom(`${TILE}x${TILE}`),
  };
}

const LAYOUTS: readonly Layout[] = [
  {
    // gpt-oss, whose last two axes are the blocks and their bytes.
    endings: [
      ['_blocks', '_scales'],
      ['.blocks', '.scales'],
    ],
    read({ codes }) {
      if (!holdsFp4(codes) || codes.shape.length < 2) return undefined;
      const shape = shapeAs(codes, PACKED_FP4);
      if (shape.at(-1) !== MX_BLOCK_SIZE) return undefined;
      return mxReading(PACKED_FP4, [...shape.slice(0, -2), shape.at(-2)! * MX_BLOCK_SIZE]);
    },
  },
  {
    endings: [['', '_scale', '_scale_2']],
    read: nvfp4('NVFP4 (ModelOpt)', (scale, whole) => Math.fround(scale * whole)),
  },
  {
    endings: [['_packed', '_scale', '_global_scale']],
    read: nvfp4('NVFP4 (compressed-tensors)', (scale, whole) => Math.fround(scale / whole)),
  },
  {
    endings: [
      ['_packed', '_scale'],
      ['', '_scale'],
      ['', '_scale_inv'],
      ['', '_scales'],
    ],
    read({ codes, scales }) {
      if (!holdsPowers(scales)) return undefined;
      if (isFp8(codes)) return mxReading(codes.encoding, codes.shape);
      return holdsFp4(codes) ? mxReading(PACKED_FP4, shapeAs(codes, PACKED_FP4)) : undefined;
    },
  },
  {
    endings: [
      ['', '_scale', '_zero_point'],
      ['', '_scale_inv'],
    ],
    read: floatScaled,
  },
];

const withoutOnes = (shape: Shape): string => shape.filter((size) => size !== 1).join();
const hasShape = (part: Part, shape: Shape): boolean => withoutOnes(part.shape) === withoutOnes(shape);

/** Some consecutive elements. */
function readPart(part: Part, encoding: Encoding, first: number, count: number): ReturnType<typeof readStored> {
  if (part.columnMajor) throw new DataError(`${quote(part.name)} is in Fortran order; save it in C order`);
  const offset = part.offset + first * (encoding.packed ? 0.5 : bytesPerCode(encoding.format));
  return readStored({ ...part, offset }, encoding, [count]);
}

const bytesOf = ({ shape, encoding }: Part): number =>
  elementCount(shape) * (encoding.packed ? 0.5 : bytesPerCode(encoding.format));

async function codedArrayOf({ codes, scales, extra }: Parts, reading: Reading): Promise<CodedArray> {
  const { title, shape, encoding, scaleEncoding, scaleShape, blockLength, blockRows = 1, combine, makers } = reading;
  const { rowLength = shape.at(-1) ?? 1 } = reading;
  const zeroPoints = combine ? undefined : extra;
  for (const part of [scales, zeroPoints]) {
    if (part && !hasShape(part, scaleShape))
      throw new DataError(
        `${quote(part.name)} has the shape [${part.shape.join(', ')}], but ${title} of shape [${shape.join(', ')}] needs [${scaleShape.join(', ')}]`,
      );
  }
  if (combine && elementCount(extra!.shape) !== 1) throw new DataError(`${quote(extra!.name)} must be one number`);
  if (elementCount(shape) === 0 || (encoding.packed && rowLength % 2 !== 0))
    throw new DataError(`its shape [${shape.join(', ')}] holds no whole rows`);
  const tensorScale = combine ? valuesOf(await readPart(extra!, extra!.encoding, 0, 1))[0]! : 1;
  const [perRow, height] = [Math.ceil(rowLength / blockLength), shape.at(-2) ?? 1];
  const scaleRowOf = (row: number): number =>
    blockRows === 1
      ? row
      : blockRows === Infinity
        ? 0
        : Math.floor(row / height) * Math.ceil(height / blockRows) + Math.floor((row % height) / blockRows);
  const forRows = async (part: Part, as: Encoding, first: number, count: number): Promise<Float64Array> => {
    const top = scaleRowOf(first);
    const stored = valuesOf(await readPart(part, as, top * perRow, (scaleRowOf(first + count - 1) + 1 - top) * perRow));
    if (blockRows === 1) return stored;
    return Float64Array.from(
      { length: count * perRow },
      (_, i) => stored[(scaleRowOf(first + Math.floor(i / perRow)) - top) * perRow + (i % perRow)]!,
    );
  };
  return {
    title,
    shape,
    element: encoding.format,
    values: valueTable(encoding.format),
    scaleFormat: scaleEncoding.format as FloatFormat,
    rowLength,
    blockLength,
    blockRows,
    storedBytes: bytesOf(codes) + bytesOf(scales) + (extra ? bytesOf(extra) : 0),
    makers: zeroPoints ? [] : makers,
    scaleRowOf,
    async readRows(first, count) {
      const read = await readPart(codes, encoding, first * rowLength, count * rowLength);
      const stored = await forRows(scales, scaleEncoding, first, count);
      const factors = combine ? stored.map((scale) => combine(scale, tensorScale)) : stored;
      const offsets =
        zeroPoints &&
        (await forRows(zeroPoints, zeroPoints.encoding, first, count)).map((zero, i) => -zero * factors[i]!);
      return { codes: read.codes as Uint8Array, scales: stored, factors, offsets };
    },
  };
}

async function openPart(member: Member): Promise<Part | undefined> {
  const array = await member.open();
  return array.encoding && { ...array, encoding: array.encoding, name: member.name };
}

/** A tensor's parts, by their names alone. */
export interface Pairing {
  /** The name of the tensor that they stand for. */
  readonly stem: string;
  readonly others: readonly string[];
  /** Throws a DataError if the scales do not fit. */
  readonly open: () => Promise<CodedArray>;
}

/** Undefined unless the member holds the codes of a known layout. */
export async function findPairing(member: Member, byName: ReadonlyMap<string, Member>): Promise<Pairing | undefined> {
  for (const { endings, read } of LAYOUTS) {
    for (const [ofCodes, ofScales, ofExtra] of endings) {
      const stem = member.name.slice(0, member.name.length - ofCodes.length);
      const [scaleMember, extraMember] = [ofScales, ofExtra].map((ending) =>
        ending === undefined ? undefined : byName.get(stem + ending),
      );
      if (!member.name.endsWith(ofCodes) || !scaleMember) continue;
      const others = [scaleMember, ...(extraMember ? [extraMember] : [])].map(({ name }) => name);
      try {
        const [codes, scales, extra] = [
          await openPart(member),
          await openPart(scaleMember),
          extraMember && (await openPart(extraMember)),
        ];
        const reading = codes && scales && read({ codes, scales, extra });
        if (reading) return { stem, others, open: () => codedArrayOf({ codes, scales, extra }, reading) };
      } catch (error) {
        if (!(error instanceof DataError)) throw error;
        return { stem, others, open: () => Promise.reject(error) };
      }
    }
  }
  return undefined;
}

const CODE_NAMES = /(?:[._](?:blocks|packed|qdata|scales?|absmax)|(?:^|\.)(?:qweight|qzeros))$/;
const SCALE_ENDINGS = ['_scale', '_scales', '_scale_inv', '.scales', '.absmax', '.SCB', '.scale'];

/** Whether narrow data that no layout pairs is, by its name or its neighbours', codes and not numbers. */
export function looksCoded(name: string, byName: ReadonlyMap<string, Member>): boolean {
  const stems = [name, name.replace(/[._][^._]*$/, '')];
  return CODE_NAMES.test(name) || stems.some((stem) => SCALE_ENDINGS.some((ending) => byName.has(stem + ending)));
}
