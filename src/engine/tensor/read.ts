import { E8M0, F32, F64, MX_BLOCK_SIZE, decode, valueTable } from '../formats';
import type { Format } from '../formats';
import { codeAt } from '../ir';
import type { Codes } from '../ir';
import type { Tensor } from './tensor';

export type Reader<Element = number> = (index: number) => Element;

/** The codes of f32 or f64 as numbers. */
export function floatView(codes: Codes): Float32Array | Float64Array {
  const View = codes instanceof Uint32Array ? Float32Array : Float64Array;
  return new View(codes.buffer as ArrayBuffer, codes.byteOffset, codes.length);
}

const SCRATCHES = [new Uint32Array(1), new BigUint64Array(1)].map((codes: Codes) => ({
  codes,
  values: floatView(codes),
}));

/** Asking a tiny array for its buffer takes longer than a whole scalar op, so a lone float passes through a scratch one. */
export const scratchFor = (codes: Codes): (typeof SCRATCHES)[number] | undefined =>
  codes.length === 1 ? SCRATCHES[codes instanceof Uint32Array ? 0 : 1] : undefined;

function decodingReader(format: Format, codes: Codes): Reader {
  if (format === F32 || format === F64) {
    const scratch = scratchFor(codes);
    const values = scratch?.values ?? floatView(codes);
    if (!scratch) return (index) => values[index]!;
    return () => {
      scratch.codes[0] = codes[0]!;
      return values[0]!;
    };
  }
  if (codes instanceof Uint8Array || (codes instanceof Uint16Array && format.kind === 'float')) {
    const table = valueTable(format);
    return (index) => table[codes[index]!]!;
  }
  if (format.kind === 'integer' && !(codes instanceof BigUint64Array)) {
    const spare = 32 - format.bits;
    return format.signed ? (index) => (codes[index]! << spare) >> spare : (index) => codes[index]!;
  }
  return (index) => decode(format, codeAt(codes, index));
}

/** Reads the elements as stored, without their blocks' scales. */
export const unscaledReader = ({ format, codes }: Tensor): Reader => decodingReader(format, codes);

/** Reads the numbers that the elements stand for: scaled, if block-scaled; the stored integer, if quantized. */
export function valueReader(tensor: Tensor): Reader {
  const unscaled = unscaledReader(tensor);
  const { scales } = tensor;
  if (!scales) return unscaled;
  const scaleValues = valueTable(E8M0);
  return (index) => unscaled(index) * scaleValues[scales[Math.floor(index / MX_BLOCK_SIZE)]!]!;
}

/** Reads integers exactly, as signed or unsigned whatever their type says. */
export function integerReader({ format, codes }: Tensor, signed: boolean): Reader<bigint> {
  return signed ? (index) => BigInt.asIntN(format.bits, codeAt(codes, index)) : (index) => codeAt(codes, index);
}

export function valuesOf(tensor: Tensor): Float64Array {
  const read = valueReader(tensor);
  const values = new Float64Array(tensor.codes.length);
  for (let i = 0; i < values.length; i++) values[i] = read(i);
  return values;
}
