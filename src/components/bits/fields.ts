import type { Format } from '../../engine/formats';

export interface BitField {
  readonly name: string;
  /** Which of the three colours it takes. */
  readonly role: 'sign' | 'exponent' | 'mantissa';
  /** The position of its leftmost bit; bit 0 is the least significant of the code. */
  readonly highestBit: number;
  readonly digits: string;
}

type Span = readonly [name: string, role: BitField['role'], width: number];

function spansOf(format: Format): Span[] {
  const sign: Span = ['sign', 'sign', Number(format.signed)];
  if (format.kind === 'float')
    return [sign, ['exponent', 'exponent', format.exponentBits], ['mantissa', 'mantissa', format.mantissaBits]];
  const wholeBits = format.bits - Number(format.signed) - format.fractionBits;
  return [sign, ['integer', 'mantissa', wholeBits], ['fraction', 'mantissa', format.fractionBits]];
}

/** A code's binary digits, field by field from the left. */
export function splitFields(format: Format, code: bigint): BitField[] {
  let remaining = format.bits;
  return spansOf(format)
    .filter(([, , width]) => width > 0)
    .map(([name, role, width]) => {
      remaining -= width;
      const digits = BigInt.asUintN(width, code >> BigInt(remaining)).toString(2);
      return { name, role, highestBit: remaining + width - 1, digits: digits.padStart(width, '0') };
    });
}
