/* oxlint-disable jsx-a11y/no-noninteractive-tabindex -- what scrolls must be within reach of the keyboard */
import type { ReactNode } from 'react';
import { useStore } from '../../state/store';
import { printCount } from '../ui';
import styles from './values.module.css';

/** All that the run printed, which includes each turn of a loop and the inside of each call. */
export function PrintedText(): ReactNode {
  const report = useStore(({ run }) => run?.report);
  if (!report?.printed) return null;
  const { text, isCut, undefinedReasons } = report.printed;
  return (
    <details className={styles.printed} open>
      <summary>
        Printed by @{report.functionName}
        {isCut && `, cut at ${printCount(text.length)} characters`}
        {undefinedReasons.length > 0 && `, with undefined elements: ${undefinedReasons[0]}`}
      </summary>
      <section aria-label="Printed text">
        <pre tabIndex={0}>{text}</pre>
      </section>
    </details>
  );
}
