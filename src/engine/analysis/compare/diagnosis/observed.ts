// What the kernel produced, lined up with the inputs.
import {
  BF16,
  F16,
  F32,
  MX_BLOCK_SIZE,
  integerFormat,
  createRounder,
  isWholeFormat,
  powerOfTwo,
} from '../../../formats';
import type { Format } from '../../../formats';
import { bytesPerCode, integerType } from '../../../ir';
import { EvaluationError, valuesOf } from '../../../tensor';
import type { Tensor } from '../../../tensor';

/** Small whole numbers could be either codes or values, so they are both. */
export interface Observed {
  readonly codes?: ArrayLike<number>;
  readonly values?: Float64Array;
  /** Whether a value is `expected`, as nearly as it was written down. */
  readonly agrees: (value: number, expected: number) => boolean;
}

/** Files often give 8-bit codes the wrong type, whereas f16 and bf16 are not mistaken for each other. */
const holdsCodes = (format: Format, element: Format): boolean =>
  format.bits === element.bits && (format === element || format.bits <= 8 || isWholeFormat(format));

/** The tensor's storage as bytes, if it is nibbles, or integers or decimals that could be bytes. */
function bytesOf({ format, codes }: Tensor, values: Float64Array): Uint8Array | undefined {
  if (format.bits === 4) {
    const nibble = (i: number): number => Number(codes[i] ?? 0);
    return Uint8Array.from({ length: Math.ceil(codes.length / 2) }, (_, i) => nibble(2 * i) | (nibble(2 * i + 1) << 4));
  }
  if (values.every((value) => Number.isInteger(value) && value >= -128 && value < 256) && format.bits !== 32) {
    return Uint8Array.from(values);
  }
  return isWholeFormat(format) ? new Uint8Array(codes.buffer, codes.byteOffset, codes.byteLength) : undefined;
}

function codesOf(tensor: Tensor, values: Float64Array, element: Format, count: number): ArrayLike<number> | undefined {
  const { format, codes } = tensor;
  const limit = 2 ** element.bits;
  if (codes.length === count) {
    if (holdsCodes(format, element) && !(codes instanceof BigUint64Array)) return codes;
    const couldBeCodes = isWholeFormat(format) || format.bits === 64;
    const lowest = element.bits % 8 === 0 ? -limit / 2 : 0;
    if (!couldBeCodes || !values.every((x) => Number.isInteger(x) && x >= lowest && x < limit)) return undefined;
    return values.map((x) => (x + limit) % limit);
  }
  const bytes = bytesOf(tensor, values);
  if (!bytes) return undefined;
  const nibbleCount = format.bits === 4 ? codes.length : 2 * bytes.length;
  if (element.bits === 4 && nibbleCount === count + (count % 2)) {
    return Uint8Array.from({ length: count }, (_, i) => (bytes[i >> 1]! >> (4 * (i & 1))) & 0xf);
  }
  const width = bytesPerCode(element);
  if (bytes.length !== count * width || element.bits !== 8 * width) return undefined;
  return Uint32Array.from({ length: count }, (_, i) =>
    bytes.subarray(i * width, (i + 1) * width).reduceRight((code, byte) => 256 * code + byte, 0),
  );
}

/** GGML stores an MXFP4 block as its scale and then its 16 bytes of codes. Undefined if this is not `count` such values. */
export function splitStoredBlocks(tensor: Tensor, count: number): { output: Tensor; scales: Tensor } | undefined {
  const blockBytes = 1 + MX_BLOCK_SIZE / 2;
  const bytes = bytesOf(tensor, valuesOf(tensor));
  if (bytes?.length !== (count / MX_BLOCK_SIZE) * blockBytes || count % MX_BLOCK_SIZE !== 0) return undefined;
  const part = (isScale: boolean): Tensor => {
    const codes = bytes.filter((_, i) => (i % blockBytes === 0) === isScale);
    return { element: integerType(8), shape: [codes.length], format: integerFormat(8, false), codes };
  };
  return { output: part(false), scales: part(true) };
}

/** Five significant digits, as PyTorch prints, and the f32 products of a dequantization. */
const PRINTED_RELATIVE = 6e-5;
const SINGLE_RELATIVE = 2 ** -22;
const PRINTED_DECIMALS = [4, 5, 6, 7, 8];

/** Values that are not short in binary were rounded when they were printed, or after their scale was applied. */
function toleranceOf(format: Format, values: Float64Array): { relative: number; absolute: number } {
  if (format.kind === 'float' && format.bits === 16)
    return { relative: powerOfTwo(-format.mantissaBits - 1), absolute: 0 };
  const [half, brain] = [createRounder(F16), createRounder(BF16)];
  const finite = values.filter(Number.isFinite);
  const inexact = finite.filter((x) => brain(x) !== x && (Math.abs(x) > F16.max || half(x) !== x));
  if (inexact.length === 0) return { relative: SINGLE_RELATIVE, absolute: 0 };
  const survives = (print: (x: number) => string): boolean =>
    finite.every((x) => Math.fround(Number(print(x))) === Math.fround(x));
  const decimals = PRINTED_DECIMALS.find((digits) => survives((x) => x.toFixed(digits)));
  const isShort = decimals === undefined && survives((x) => x.toPrecision(6));
  return {
    relative: isShort ? PRINTED_RELATIVE : SINGLE_RELATIVE,
    absolute: decimals === undefined ? 0 : 0.5 * 10 ** -decimals,
  };
}

/** `what` names the tensor in a refusal. */
export function observe(tensor: Tensor, element: Format, count: number, what: string): Observed {
  const all = valuesOf(tensor);
  const codes = codesOf(tensor, all, element, count);
  const isOnlyCodes = codes !== undefined && (holdsCodes(tensor.format, element) || !tensor.format.signed);
  const values = all.length === count && !isOnlyCodes ? all : undefined;
  if (!codes && !values) {
    const packed = element.bits === 4 ? `, or ${Math.ceil(count / 2)} packed bytes` : '';
    throw new EvaluationError(`${what} has ${all.length} values, but these inputs need ${count}${packed}`);
  }
  const { relative, absolute } = toleranceOf(element.bits <= 8 ? tensor.format : F32, values ?? new Float64Array());
  const agrees = (value: number, expected: number): boolean =>
    Number.isFinite(expected)
      ? Math.abs(value - expected) <= absolute + relative * Math.abs(expected)
      : Object.is(value, expected);
  return { codes, values, agrees };
}
