import { decode, printHex } from '../formats';
import type { FloatFormat } from '../formats';

/** A float as MLIR prints it in attributes. */
export function printFloatLiteral(format: FloatFormat, code: bigint): string {
  const value = decode(format, code);
  if (!Number.isFinite(value)) return printHex(format, code);
  return (Object.is(value, -0) ? '-' : '') + value.toExponential(6).replace(/e([+-])(\d)$/, 'e$10$2');
}
