// Elements as bytes: hex strings in `dense<"0x...">` and in resource blobs.
import type { Format } from '../../formats';
import { allocateCodes, bytesPerCode, bytesPerElement, elementCount, referencesIn, viewCodes } from '../../ir';
import type { Codes, ElementsAttribute, LiftedConstants, ShapedType } from '../../ir';

const NIBBLES = Int8Array.from({ length: 128 }, (_, unit) => {
  const nibble = parseInt(String.fromCharCode(unit), 16);
  return Number.isNaN(nibble) ? -1 : nibble;
});

/** The bytes of a literal such as `"0x00FF"`, given with its quotes. */
function hexBytes(literal: string): Uint8Array | undefined {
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

export interface HexData {
  /** In bytes. */
  readonly size: number;
  /** Undefined for lifted data that is not at hand. */
  readonly bytes: Uint8Array | undefined;
  /** Of a lifted blob: the bytes before these, which stayed in the text. */
  readonly lead?: Uint8Array;
  /** What the attribute says of lifted data. */
  readonly lifted?: Pick<ElementsAttribute, 'reference' | 'contentKey' | 'fault'>;
}

/** What a string holds, given with its quotes: hex digits, or a reference to data that was lifted out. */
export function hexData(literal: string, constants: LiftedConstants | undefined): HexData | undefined {
  const written = hexBytes(literal);
  if (written) return { size: written.length, bytes: written };
  const [reference] = referencesIn(literal);
  if (reference?.start !== 0) return undefined;
  const { size, key, lead } = reference;
  const bytes = constants?.get(key)?.length === size ? constants.get(key) : undefined;
  const outcome = bytes
    ? { contentKey: key }
    : { fault: 'the data of this constant is missing, and the .mlir file that it came from has it' };
  return { size, bytes, lead: lead ? hexBytes(`"0x${lead}"`) : undefined, lifted: { reference: literal, ...outcome } };
}

/** Little-endian elements, each of a whole number of bytes. */
export function codesOfBytes(format: Format, bytes: Uint8Array): Codes {
  const [stored, held] = [bytesPerElement(format), bytesPerCode(format)];
  if (format.bits === 8 * held) return viewCodes(format, bytes);
  const codes = allocateCodes(format, bytes.length / stored);
  const target = new Uint8Array(codes.buffer);
  const topMask = 0xff >> (8 * stored - format.bits);
  for (let i = 0; i < codes.length; i++) {
    for (let k = 0; k < stored; k++) target[i * held + k] = bytes[i * stored + k]!;
    target[i * held + stored - 1]! &= topMask;
  }
  return codes;
}

/** Whether that many bytes are one for each element of the type, or a splat. */
export function fitsHexLiteral(format: Format, type: ShapedType, size: number, packedBools: boolean): boolean {
  const count = elementCount(type.shape ?? []);
  if (format.bits === 1 && packedBools) return size === Math.ceil(count / 8);
  return [1, count].includes(size / bytesPerElement(format));
}

/** The elements of a hex literal, or undefined if its size suits neither the type nor a splat. */
export function codesOfHexLiteral(
  format: Format,
  type: ShapedType,
  bytes: Uint8Array,
  packedBools: boolean,
): Codes | undefined {
  const isPacked = format.bits === 1 && packedBools;
  if (isPacked && bytes.length === 1 && (bytes[0] === 0 || bytes[0] === 0xff)) return Uint8Array.of(bytes[0] & 1);
  if (!fitsHexLiteral(format, type, bytes.length, packedBools)) return undefined;
  if (!isPacked) return codesOfBytes(format, bytes);
  return Uint8Array.from({ length: elementCount(type.shape ?? []) }, (_, i) => (bytes[i >> 3]! >> (i & 7)) & 1);
}
