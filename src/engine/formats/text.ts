import type { Format } from './format';

/** The shortest decimal that gives the same f64, or `-0`, `nan`, `inf`, `-inf`. */
export function printNumber(x: number): string {
  if (Number.isNaN(x)) return 'nan';
  if (!Number.isFinite(x)) return x > 0 ? 'inf' : '-inf';
  return Object.is(x, -0) ? '-0' : String(x);
}

export function printHex(format: Format, code: bigint): string {
  const digits = code.toString(16).toUpperCase();
  return `0x${digits.padStart(Math.ceil(format.bits / 4), '0')}`;
}

export function printBinary(format: Format, code: bigint): string {
  return code.toString(2).padStart(format.bits, '0');
}
