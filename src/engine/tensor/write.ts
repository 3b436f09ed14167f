import { F32, F64, createEncoder, createRounder, roundExact } from '../formats';
import type { Format, RoundingPolicy, UndefinedListener } from '../formats';
import type { Codes } from '../ir';

/** Rounds numbers into their codes. */
export function realWriter(
  format: Format,
  codes: Codes,
  policy: RoundingPolicy,
  onUndefined: UndefinedListener,
): (index: number, value: number) => void {
  if (format === F32 || format === F64) {
    const View = format === F32 ? Float32Array : Float64Array;
    const values = new View(codes.buffer as ArrayBuffer, codes.byteOffset, codes.length);
    const round = createRounder(format, policy, onUndefined);
    const write = integerWriter(format, codes);
    const quietNan = roundExact(format, NaN).code;
    return (index, value) => {
      // The bits of a JavaScript NaN differ between machines.
      if (Number.isNaN(value)) write(index, quietNan);
      else values[index] = round(value);
    };
  }
  if (codes instanceof BigUint64Array) {
    return (index, value) => {
      const { code, undefinedBecause } = roundExact(format, value, policy);
      if (undefinedBecause !== undefined) onUndefined(undefinedBecause);
      codes[index] = code;
    };
  }
  const encode = createEncoder(format, policy, onUndefined);
  return (index, value) => {
    codes[index] = encode(value);
  };
}

/** Stores the low bits of integers, or of codes. */
export function integerWriter({ bits }: Format, codes: Codes): (index: number, value: number | bigint) => void {
  if (codes instanceof BigUint64Array) {
    return (index, value) => {
      codes[index] = BigInt.asUintN(bits, BigInt(value));
    };
  }
  const mask = -1 >>> (32 - bits);
  return (index, value) => {
    codes[index] = typeof value === 'number' ? value & mask : Number(BigInt.asUintN(bits, value));
  };
}
