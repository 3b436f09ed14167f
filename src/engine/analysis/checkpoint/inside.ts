// A quantized tensor of a file: its own scales and codes, and how they compare with the original weights.
import { DataError, blocksPerRow, decodeRows, runsOf } from '../../data';
import type { CodedArray, CodedRows, OpenTensor } from '../../data';
import { F32, powerOfTwo, printHex } from '../../formats';
import { elementCount } from '../../ir';
import type { Shape } from '../../ir';
import { coordinatesOf } from '../../tensor';
import { Quantizer, findScheme, sampleOf } from '../../tensor/quantize';
import type { Sample, Scheme } from '../../tensor/quantize';
import { GridReducer } from '../heat-grid';
import type { HeatGrid } from '../heat-grid';
import { qsnrOf } from '../qsnr';

export interface RuleMatch {
  readonly rule: string;
  /** How many of the blocks that were tried get the file's scale by it. */
  readonly blocks: number;
}

export interface OriginalFit {
  readonly qsnr: number;
  readonly largestError: number;
  /** The first blocks of the tensor. */
  readonly blocksTried: number;
  /** The best first. Empty where the layout's scales come from a search. */
  readonly rules: readonly RuleMatch[];
}

export interface TensorInside {
  readonly layout: string;
  readonly shape: Shape;
  readonly bitsPerValue: number;
  readonly scaleFormat: string;
  /** The magnitude of each block's scale. A cell that covers several shows the most remarkable. */
  readonly grid: HeatGrid;
  readonly scales: Readonly<Record<'count' | 'nan' | 'zero' | 'smallest' | 'largest', number>>;
  /** In the order of their values. */
  readonly codes: readonly { readonly code: string; readonly value: number; readonly count: number }[];
  readonly original?: OriginalFit;
}

const rowsOf = ({ shape, rowLength }: CodedArray): number => elementCount(shape) / rowLength;

function requireOriginal(array: CodedArray, { shape }: OpenTensor): void {
  const sizes = (all: Shape): string => all.filter((size) => size !== 1).join();
  if (sizes(shape) !== sizes(array.shape))
    throw new DataError(
      `the original has the shape [${shape.join(', ')}], but the quantized tensor [${array.shape.join(', ')}]`,
    );
}

function candidatesFor({ makers }: CodedArray): [name: string, scheme: Scheme][] {
  return makers.flatMap((id): [string, Scheme][] => {
    const scheme = findScheme(id);
    const { family, element, title, variant } = scheme;
    if (family !== 'custom' && family !== 'scaled') return [[`${title} (${variant})`, scheme]];
    // Tools differ on whether an integer's range ends at 127 or half a step later.
    const tops = element.kind === 'integer' ? [element.max, element.max + 0.5] : [element.max];
    return tops.map((top) => [`largest magnitude ÷ ${top}`, { ...scheme, headroom: top / element.max }]);
  });
}

function matchRules(
  array: CodedArray,
  { factors }: CodedRows,
  original: Sample,
): Pick<OriginalFit, 'blocksTried' | 'rules'> {
  const { rowLength, blockLength, scaleFormat } = array;
  // A scale may have been worked out in f32 and then stored in a narrower type.
  const isRoundedLater = scaleFormat.bits === 16 && !array.title.includes('GGUF');
  const tolerance = powerOfTwo(isRoundedLater ? -scaleFormat.mantissaBits : 3 - F32.mantissaBits);
  let blocksTried = 0;
  const rules = candidatesFor(array).map(([rule, scheme]) => {
    const quantizer = new Quantizer(original, scheme);
    const count = array.blockRows === Infinity ? 1 : quantizer.blocking.count;
    let blocks = 0;
    blocksTried = 0;
    for (let block = 0; block < count; block++) {
      quantizer.run(block);
      // Any scale suits a block of zeros.
      if (quantizer.fitted.extreme === 0 && count > 1) continue;
      const place = quantizer.places[0]!;
      const stored =
        factors[Math.floor(place / rowLength) * blocksPerRow(array) + Math.floor((place % rowLength) / blockLength)]!;
      blocksTried++;
      if (Math.abs(quantizer.fitted.factor - stored) <= tolerance * Math.abs(stored)) blocks++;
    }
    return { rule, blocks };
  });
  return { blocksTried, rules: rules.sort((a, b) => b.blocks - a.blocks) };
}

/** Reads the whole tensor once, a part at a time. */
export async function lookInside(
  array: CodedArray,
  original?: OpenTensor,
  onProgress?: (share: number) => void,
): Promise<TensorInside> {
  const { rowLength, scaleFormat, scaleRowOf, values, element, shape } = array;
  if (original) requireOriginal(array, original);
  const [rows, perRow] = [rowsOf(array), blocksPerRow(array)];
  const grid = new GridReducer(scaleRowOf(rows - 1) + 1, perRow);
  const scales = { count: 0, nan: 0, zero: 0, smallest: 0, largest: 0 };
  const uses = new Float64Array(values.length);
  const fit = { signal: 0, noise: 0, largestError: 0, largest: 0 };
  let start: { rows: CodedRows; original: Sample } | undefined;
  for (const [first, count] of runsOf(rows, rowLength, array.blockRows === Infinity ? 1 : array.blockRows)) {
    const part = await array.readRows(first, count);
    for (let i = 0; i < part.codes.length; i++) uses[part.codes[i]!]!++;
    for (let row = first; row < first + count; row++) {
      if (row > 0 && scaleRowOf(row) === scaleRowOf(row - 1)) continue;
      for (let column = 0; column < perRow; column++) {
        const scale = Math.abs(part.scales[(row - first) * perRow + column]!);
        grid.add(scaleRowOf(row), column, scale);
        scales.count++;
        if (Number.isNaN(scale)) scales.nan++;
        else if (scale === 0) scales.zero++;
        else if (scale <= scaleFormat.minPositive) scales.smallest++;
        else if (scale >= scaleFormat.max) scales.largest++;
      }
    }
    if (original) {
      const [before, after] = [
        sampleOf(await original.read(first * rowLength, [count, rowLength])),
        decodeRows(array, part),
      ];
      for (let i = 0; i < after.length; i++) {
        const [value, error] = [before.values[i]!, Math.abs(after[i]! - before.values[i]!)];
        if (!Number.isFinite(value)) continue;
        fit.signal += value * value;
        fit.noise += error * error;
        fit.largestError = Math.max(fit.largestError, error);
      }
      fit.largest = Math.max(fit.largest, before.largest);
      start ??= { rows: part, original: before };
    }
    onProgress?.((first + count) / rows);
  }
  const codes = Array.from(values, (value, code) => ({
    code: printHex(element, BigInt(code)),
    value,
    count: uses[code]!,
  }));
  const rank = (value: number): number =>
    Number.isNaN(value) ? Infinity : Object.is(value, -0) ? -Number.MIN_VALUE : value;
  return {
    layout: array.title,
    shape,
    bitsPerValue: (8 * array.storedBytes) / elementCount(shape),
    scaleFormat: scaleFormat.name,
    grid: grid.finish(),
    scales,
    codes: codes.sort((a, b) => rank(a.value) - rank(b.value) || 0),
    original: start && {
      qsnr: qsnrOf({ squares: fit.signal, unit: 1 }, { squares: fit.noise, unit: 1 }),
      largestError: fit.largestError,
      ...matchRules(array, start.rows, { ...start.original, largest: fit.largest }),
    },
  };
}

export interface StoredBlock {
  readonly block: number;
  readonly scale: number;
  /** What multiplies its codes' values, and what is then added. */
  readonly factor: number;
  readonly offset: number | undefined;
  /** Whether the block has more values than are listed. */
  readonly isCut: boolean;
  readonly elements: readonly {
    readonly coordinates: readonly number[];
    readonly code: string;
    readonly unscaled: number;
    readonly value: number;
    readonly original: number | undefined;
  }[];
}

const MOST_LISTED = 256;

/** By its place in the grid of scales. Of a tile, the first row is listed. */
export async function readBlock(array: CodedArray, wanted: number, original?: OpenTensor): Promise<StoredBlock> {
  const { rowLength, blockLength, scaleRowOf, shape } = array;
  const [rows, perRow] = [rowsOf(array), blocksPerRow(array)];
  const block = Math.min(wanted, (scaleRowOf(rows - 1) + 1) * perRow - 1);
  const [scaleRow, column] = [Math.floor(block / perRow), block % perRow];
  let row = scaleRow;
  while (scaleRowOf(row) < scaleRow) row++;
  const part = await array.readRows(row, 1);
  const [decoded, start] = [decodeRows(array, part), column * blockLength];
  const length = Math.min(blockLength, rowLength - start);
  const before = original && sampleOf(await original.read(row * rowLength, [rowLength])).values;
  return {
    block,
    scale: part.scales[column]!,
    factor: part.factors[column]!,
    offset: part.offsets?.[column],
    isCut: length > MOST_LISTED || array.blockRows > 1,
    elements: Array.from({ length: Math.min(length, MOST_LISTED) }, (_, k) => ({
      coordinates: coordinatesOf(shape, row * rowLength + start + k),
      code: printHex(array.element, BigInt(part.codes[start + k]!)),
      unscaled: array.values[part.codes[start + k]!]!,
      value: decoded[start + k]!,
      original: before?.[start + k],
    })),
  };
}
