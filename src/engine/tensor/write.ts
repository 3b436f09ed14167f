import { F32, F64, NEAREST_EVEN, createEncoder, createRounder, roundExact } from '../formats';
import type { Format, RoundingPolicy, UndefinedListener } from '../formats';
import type { Codes } from '../ir';
import { floatView, scratchFor } from './read';

const QUIET_NANS = new Map<Format, number | bigint>([
  [F32, Number(roundExact(F32, NaN).code)],
  [F64, roundExact(F64, NaN).code],
]);

/** Rounds numbers into their codes. */
export function realWriter(
  format: Format,
  codes: Codes,
  policy: RoundingPolicy,
  onUndefined: UndefinedListener,
): (index: number, value: number) => void {
  if (format === F32 || format === F64) {
    const scratch = scratchFor(codes);
    const values = scratch?.values ?? floatView(codes);
    // Storing a number rounds it to the nearest.
    const round =
      policy.mode === NEAREST_EVEN.mode && !policy.saturate ? undefined : createRounder(format, policy, onUndefined);
    const quietNan =
      policy.fillsNan && format === F32 ? Number(roundExact(F32, NaN, policy).code) : QUIET_NANS.get(format)!;
    return (index, value) => {
      // The bits of a JavaScript NaN differ between machines.
      if (Number.isNaN(value)) return void (codes[index] = quietNan);
      values[index] = round ? round(value) : value;
      if (scratch) codes[0] = scratch.codes[0]!;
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
