// Quantizing to a block-scaled type, with scales by TOSA's rule.
import {
  E8M0,
  F32,
  F64,
  MX_BLOCK_SIZE,
  NEAREST_EVEN,
  SATURATING,
  createScaleChooser,
  decode,
  encode,
  scaleCode,
  valueTable,
} from '../formats';
import type { Format } from '../formats';
import type { TensorBuilder } from './builder';
import { conversionTable, keyOf, lookUp } from './conversion-table';
import type { ConversionTable } from './conversion-table';
import { valueReader } from './read';
import type { Reader } from './read';
import { EvaluationError, checkedCount, requireFormat } from './tensor';
import type { Layout, Tensor } from './tensor';
import { realWriter } from './write';

function allocateScales({ shape }: Layout): Uint8Array {
  if ((shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0) {
    throw new EvaluationError(`the last dimension of a block-scaled tensor must be a multiple of ${MX_BLOCK_SIZE}`);
  }
  return new Uint8Array(checkedCount(shape) / MX_BLOCK_SIZE);
}

/** `format` is how the elements are stored. */
export function fillBlocks(builder: TensorBuilder, layout: Layout, format: Format, compute: Reader): Tensor {
  const scales = allocateScales(layout);
  const chooseScale = createScaleChooser(requireFormat(layout.element), 'tosa');
  const block = new Float64Array(MX_BLOCK_SIZE);
  let scale = 1;
  const startBlock = (first: number): void => {
    let largest = 0;
    for (let k = 0; k < MX_BLOCK_SIZE; k++) {
      builder.index = first + k;
      block[k] = compute(first + k);
      largest = Math.max(largest, Math.abs(block[k]!));
    }
    builder.index = first;
    scale = chooseScale(largest);
    // In f64 a block needs no scale, so one infinity does not cost it its other elements.
    if (format === F64 && Number.isNaN(scale)) scale = 1;
    scales[first / MX_BLOCK_SIZE] = scaleCode(scale);
  };
  const data = builder.build(layout, format, (codes) => {
    const write = realWriter(format, codes, format === F64 ? NEAREST_EVEN : SATURATING, builder.markUndefined);
    return (index) => {
      if (index % MX_BLOCK_SIZE === 0) startBlock(index);
      write(index, block[index % MX_BLOCK_SIZE]! / scale);
    };
  });
  return { ...data, scales };
}

/** Small enough to stay in the processor's cache. */
const CHUNK = 128 * MX_BLOCK_SIZE;
const MAGNITUDE_BITS = 0x7fff_ffff;
const QUIET_NAN = Number(encode(F32, NaN));

const RECIPROCALS = Float32Array.from(valueTable(E8M0), (scale) => 1 / scale);

/** From the f32 code of a block's largest magnitude to that of its scale. Codes that share a table's key share a scale. */
function rememberedScales(format: Format, { spare }: ConversionTable): (largest: number) => number {
  const chooseScale = createScaleChooser(format, 'tosa');
  const known = new Int16Array(1 << (F32.bits - 1 - spare)).fill(-1);
  const mask = (1 << spare) - 1;
  return (largest) => {
    const key = keyOf(largest, spare, mask);
    if (known[key]! < 0) known[key] = scaleCode(chooseScale(decode(F32, BigInt(largest))));
    return known[key]!;
  };
}

/** Divides each block by its scale, in place. A quotient that f32 cannot hold is so small that it rounds to zero anyway. */
function divideByScales(values: Float32Array, scales: Uint8Array, scaleOf: (largest: number) => number): void {
  const words = new Int32Array(values.buffer, 0, values.length);
  for (let block = 0, first = 0; first < values.length; block++, first += MX_BLOCK_SIZE) {
    const end = first + MX_BLOCK_SIZE;
    // Magnitudes are in the order of their codes, with NaN last.
    let largest = 0;
    for (let i = first; i < end; i++) largest = Math.max(largest, words[i]! & MAGNITUDE_BITS);
    const reciprocal = RECIPROCALS[(scales[block] = scaleOf(largest))]!;
    if (Number.isNaN(reciprocal)) words.fill(QUIET_NAN, first, end);
    else for (let i = first; i < end; i++) values[i]! *= reciprocal;
  }
}

/** Copies the elements from `first` on into a chunk; undefined unless f32 holds them all. */
function chunkLoader(source: Tensor): ((chunk: Float32Array, first: number) => void) | undefined {
  const { format, codes, scales } = source;
  if (scales || (format !== F32 && format.bits > 16)) return undefined;
  if (format === F32) {
    const values = new Float32Array(codes.buffer, codes.byteOffset, codes.length);
    return (chunk, first) => chunk.set(values.subarray(first, first + chunk.length));
  }
  const read = valueReader(source);
  return (chunk, first) => {
    for (let i = 0; i < chunk.length; i++) chunk[i] = read(first + i);
  };
}

/** What `fillBlocks` gives for the source's values, or undefined where a table does not help. */
export function quantizeByTable(
  builder: TensorBuilder,
  layout: Layout,
  format: Format,
  source: Tensor,
): Tensor | undefined {
  const count = source.codes.length;
  const load = chunkLoader(source);
  const table =
    load && conversionTable(F32, { element: layout.element, format, policy: SATURATING, signed: true }, count);
  if (!table) return undefined;
  const scales = allocateScales(layout);
  const scaleOf = rememberedScales(format, table);
  const data = builder.buildAtOnce(layout, format, (codes) => {
    const buffer = new Float32Array(CHUNK);
    for (let first = 0; first < count; first += CHUNK) {
      const chunk = buffer.subarray(0, count - first);
      load(chunk, first);
      divideByScales(chunk, scales.subarray(first / MX_BLOCK_SIZE), scaleOf);
      lookUp(table, new Uint32Array(chunk.buffer, 0, chunk.length), builder, codes, first);
    }
  });
  return { ...data, scales };
}
