// Elements as bytes: hex strings in `dense<"0x...">` and in resource blobs.
import type { Format } from '../../formats';
import { allocateCodes, bytesPerCode, bytesPerElement, elementCount } from '../../ir';
import type { Codes, ShapedType } from '../../ir';

const NIBBLES = Int8Array.from({ length: 128 }, (_, unit) => {
  const nibble = parseInt(String.fromCharCode(unit), 16);
  return Number.isNaN(nibble) ? -1 : nibble;
});

/** The bytes of a literal such as `"0x00FF"`, given with its quotes. */
export function hexBytes(literal: string): Uint8Array | undefined {
  if (!literal.startsWith('"0x') || literal.length % 2 !== 0) return undefined;
  const bytes = new Uint8Array(literal.length / 2 - 2);
  for (let i = 0; i < bytes.length; i++) {
    const high = NIBBLES[literal.charCodeAt(2 * i + 3)] ?? -1;
    const low = NIBBLES[literal.charCodeAt(2 * i + 4)] ?? -1;
    if (high < 0 || low < 0) return undefined;
    bytes[i] = (high << 4) | low;
  }
  return bytes;
}

/** Little-endian elements, each of a whole number of bytes. */
export function codesOfBytes(format: Format, bytes: Uint8Array): Codes {
  const [stored, held] = [bytesPerElement(format), bytesPerCode(format)];
  const codes = allocateCodes(format, bytes.length / stored);
  const target = new Uint8Array(codes.buffer);
  if (format.bits === 8 * held) target.set(bytes);
  else {
    const topMask = 0xff >> (8 * stored - format.bits);
    for (let i = 0; i < codes.length; i++) {
      for (let k = 0; k < stored; k++) target[i * held + k] = bytes[i * stored + k]!;
      target[i * held + stored - 1]! &= topMask;
    }
  }
  return codes;
}

/** The elements of a hex literal, or undefined if its size suits neither the type nor a splat. */
export function codesOfHexLiteral(
  format: Format,
  type: ShapedType,
  bytes: Uint8Array,
  packedBools: boolean,
): Codes | undefined {
  const count = elementCount(type.shape ?? []);
  if (format.bits === 1 && packedBools) {
    if (bytes.length === 1 && (bytes[0] === 0 || bytes[0] === 0xff)) return Uint8Array.of(bytes[0] & 1);
    if (bytes.length !== Math.ceil(count / 8)) return undefined;
    return Uint8Array.from({ length: count }, (_, i) => (bytes[i >> 3]! >> (i & 7)) & 1);
  }
  const length = bytes.length / bytesPerElement(format);
  return length === 1 || length === count ? codesOfBytes(format, bytes) : undefined;
}
