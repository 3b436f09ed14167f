import type { ReactNode } from 'react';
import type { ValueCell } from '../../engine/api';
import { printHex } from '../../engine/formats';
import type { Format } from '../../engine/formats';
import { BitString } from '../bits/BitString';
import { splitFields } from '../bits/fields';
import styles from './values.module.css';

export type Notation = 'decimal' | 'binary' | 'hex';

/** In characters, with the gaps between fields. */
export function codeLength({ bits }: Format, radix: 'binary' | 'hex'): number {
  return 2 + (radix === 'hex' ? Math.ceil(bits / 4) : bits);
}

/** A hex digit can straddle fields, so each is underlined bit by bit in the fields' colours. */
function HexString({ format, code }: { readonly format: Format; readonly code: bigint }): ReactNode {
  const digits = printHex(format, code).slice(2);
  const edge = (bit: number): string => `${100 - (25 * bit) / digits.length}%`;
  const stripes = splitFields(format, code).map(
    ({ role, highestBit, digits: bits }) =>
      `var(--${role}) ${edge(highestBit + 1)} ${edge(highestBit + 1 - bits.length)}`,
  );
  const backgroundImage = `linear-gradient(to right, transparent ${edge(format.bits)}, ${stripes.join(', ')})`;
  return (
    <>
      <span className="muted">0x</span>
      <span className={styles.hex} style={{ backgroundImage }}>
        {digits}
      </span>
    </>
  );
}

interface CellTextProps {
  readonly cell: ValueCell;
  readonly format: Format;
  readonly notation: Notation;
}

export function CellText({ cell: { text, code }, format, notation }: CellTextProps): ReactNode {
  if (notation === 'decimal') return text;
  return notation === 'hex' ? <HexString format={format} code={code} /> : <BitString format={format} code={code} />;
}
