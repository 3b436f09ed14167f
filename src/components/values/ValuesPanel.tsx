import type { ReactNode } from 'react';
import { DemonstrationNotice } from '../element/DemonstrationNotice';
import { useShownSelection } from '../element/use-shown-selection';
import { classNames } from '../ui';
import { PrintedText } from './PrintedText';
import { ValueDetail } from './ValueDetail';
import { ValueList } from './ValueList';
import styles from './values.module.css';
import { useIsComparing } from './what-if/use-is-comparing';

export default function ValuesPanel(): ReactNode {
  const { run, value, question, isDemonstration } = useShownSelection();
  const isComparing = useIsComparing();
  if (!run || !value) return null;
  return (
    <div className={classNames(styles.panel, isComparing && styles.unlisted)}>
      {isDemonstration && (
        <div className={styles.notice}>
          <DemonstrationNotice>Your program has no values yet.</DemonstrationNotice>
        </div>
      )}
      {!isComparing && <ValueList run={run} chosen={value} />}
      <ValueDetail run={run} value={value} element={question?.element ?? 0} />
      <PrintedText />
    </div>
  );
}
