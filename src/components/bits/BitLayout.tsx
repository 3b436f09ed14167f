import { Toolbar } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Format } from '../../engine/formats';
import { classNames } from '../ui';
import styles from './bits.module.css';
import { splitFields } from './fields';
import type { BitField } from './fields';

interface BitLayoutProps {
  readonly format: Format;
  readonly code: bigint;
  /** Fits 32 bits into about 300 pixels. */
  readonly compact?: boolean;
  /** Makes each bit a toggle. */
  readonly onChange?: (code: bigint) => void;
}

function Field({
  field: { name, role, highestBit, digits },
  onToggle,
}: {
  readonly field: BitField;
  readonly onToggle: ((bit: number) => void) | undefined;
}): ReactNode {
  const cells = digits.split('').map((digit, place) => {
    const bit = highestBit - place;
    const className = classNames(styles.bit, digit === '1' && styles.set);
    return onToggle ? (
      <Toolbar.Button
        key={bit}
        className={className}
        aria-label={`Bit ${bit}, ${name}`}
        aria-pressed={digit === '1'}
        title={`Bit ${bit}`}
        onClick={() => onToggle(bit)}
      >
        {digit}
      </Toolbar.Button>
    ) : (
      <span key={bit} className={className}>
        {digit}
      </span>
    );
  });
  return (
    <div className={classNames(styles.field, styles[role])}>
      <div className={styles.cells}>{cells}</div>
      <span className={styles.fieldName}>
        {name}
        {digits.length > 1 && ` = ${BigInt(`0b${digits}`)}`}
      </span>
    </div>
  );
}

/** A code's bits, grouped into coloured and labelled fields. */
export function BitLayout({ format, code, compact, onChange }: BitLayoutProps): ReactNode {
  const fields = splitFields(format, code);
  const toggle = onChange && ((bit: number): void => onChange(code ^ (1n << BigInt(bit))));
  const shared = {
    className: classNames(styles.layout, format.bits > 19 && styles.dense, compact && styles.compact),
    'aria-label': `${format.name} bits: ${fields.map(({ name, digits }) => `${name} ${digits}`).join(', ')}`,
    children: fields.map((field) => <Field key={field.name} field={field} onToggle={toggle} />),
  };
  // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- the picture is made of elements
  return toggle ? <Toolbar.Root {...shared} /> : <div role="img" {...shared} />;
}
