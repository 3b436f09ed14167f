import type { ReactNode } from 'react';
import { DemonstrationNotice } from '../element/DemonstrationNotice';
import { useShownSelection } from '../element/use-shown-selection';
import { Select, classNames, useSize } from '../ui';
import { chooseValue } from './choose-value';
import { PrintedText } from './PrintedText';
import { originOf } from './shown';
import { ValueDetail } from './ValueDetail';
import { ValueList } from './ValueList';
import styles from './values.module.css';
import { useIsComparing } from './what-if/use-is-comparing';

/** As in the style sheet. A narrower panel has no room for the list beside the value. */
const LEAST_LISTING_WIDTH = 560;

export default function ValuesPanel(): ReactNode {
  const { run, value, question, isDemonstration } = useShownSelection();
  const isComparing = useIsComparing();
  const [measure, width] = useSize();
  if (!run || !value) return null;
  return (
    <div ref={measure} className={classNames(styles.panel, isComparing && styles.unlisted)}>
      {isDemonstration && (
        <div className={styles.notice}>
          <DemonstrationNotice>Your program has no values yet.</DemonstrationNotice>
        </div>
      )}
      {!isComparing && width >= LEAST_LISTING_WIDTH && <ValueList run={run} chosen={value} />}
      {!isComparing && width > 0 && width < LEAST_LISTING_WIDTH && (
        <div className={styles.picker}>
          <Select
            label="Value"
            value={value.id}
            choices={run.report.values.map((each) => ({ value: each.id, label: `${each.name}, ${originOf(each)}` }))}
            onChange={(id) =>
              chooseValue(
                run.report.values.find((each) => each.id === id)!,
                value,
              )
            }
          />
        </div>
      )}
      <ValueDetail run={run} value={value} element={question?.element ?? 0} />
      <PrintedText />
    </div>
  );
}
