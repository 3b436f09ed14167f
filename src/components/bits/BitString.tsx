import type { ReactNode } from 'react';
import type { Format } from '../../engine/formats';
import styles from './bits.module.css';
import { splitFields } from './fields';

/** A code's bits as one line of text, with a gap between fields: for table cells. */
export function BitString({ format, code }: { readonly format: Format; readonly code: bigint }): ReactNode {
  return (
    <span className={styles.string}>
      {splitFields(format, code).map(({ name, role, digits }, place) => (
        <span key={name} className={styles[role]}>
          {place > 0 && ' '}
          {digits}
        </span>
      ))}
    </span>
  );
}
