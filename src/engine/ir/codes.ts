import type { Format } from '../formats';

/** Bit patterns, one an element, in the narrowest array that holds them. */
export type Codes = Uint8Array | Uint16Array | Uint32Array | BigUint64Array;

export function bytesPerCode(format: Format): number {
  const { bits } = format;
  return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
}

/** In MLIR's hex data, which rounds up to whole bytes only. */
export const bytesPerElement = (format: Format): number => Math.ceil(format.bits / 8);

export function allocateCodes(format: Format, length: number): Codes {
  if (format.bits <= 8) return new Uint8Array(length);
  if (format.bits <= 16) return new Uint16Array(length);
  return format.bits <= 32 ? new Uint32Array(length) : new BigUint64Array(length);
}

/** Little-endian bytes as codes. They are shared, unless they are not aligned. */
export function viewCodes(format: Format, bytes: Uint8Array): Codes {
  const width = bytesPerCode(format);
  const { buffer, byteOffset } = bytes.byteOffset % width === 0 ? bytes : new Uint8Array(bytes);
  const View = width === 1 ? Uint8Array : width === 2 ? Uint16Array : width === 4 ? Uint32Array : BigUint64Array;
  return new View(buffer as ArrayBuffer, byteOffset, bytes.length / width);
}

export function codeAt(codes: Codes, index: number): bigint {
  return BigInt(codes[index]!);
}

export function setCode(codes: Codes, index: number, code: bigint): void {
  if (codes instanceof BigUint64Array) codes[index] = code;
  else codes[index] = Number(code);
}
