import { use, useCallback, useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import { BasisContext, LagContext, joinBases } from '../../state/basis';
import type { Basis } from '../../state/basis';
import { useByContent } from '../../state/use-by-content';
import { useIsNarrow } from '../shell/narrow-screen';
import { Callout, classNames } from '../ui';
import styles from './basis.module.css';

/** Most answers come sooner than this, and marking the old ones would only flicker. */
const MARK_AFTER_MS = 500;
const UPDATING = 'Updating. Some of these results are still those from before the last change.';

/** Whether any answer below has long been that of an earlier question, and how the answers say so. */
function useLag(): [boolean, () => () => void] {
  const [late, setLate] = useState(0);
  const reportLag = useCallback(() => {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      setLate((count) => count + 1);
    }, MARK_AFTER_MS);
    return () => (isLate ? setLate((count) => count - 1) : clearTimeout(timer));
  }, []);
  return [late > 0, reportLag];
}

/**
 * Results, with what they were computed from. Stand-ins are named above them, stale results are dimmed under a notice,
 * and each `Figure` within writes all of it into its image. One within another adds to what the outer says.
 */
export function Based({ on = {}, children }: { readonly on?: Basis; readonly children: ReactNode }): ReactNode {
  const outer = use(BasisContext);
  const isNarrow = useIsNarrow();
  const [isLate, reportLag] = useLag();
  const own = useByContent({ ...on, stale: on.stale ?? (isLate ? UPDATING : undefined) });
  const whole = useMemo(() => joinBases(outer, own), [outer, own]);
  const standIns = whole.standIns?.filter((text) => !outer.standIns?.includes(text)) ?? [];
  const stale = outer.stale === undefined ? own.stale : undefined;
  return (
    <div className={styles.based}>
      {standIns.length > 0 && (
        <div className={styles.standIns} role="note" aria-label="Stand-in data">
          <Callout tone="warning">{standIns.join(' ')}</Callout>
        </div>
      )}
      <div className={classNames(styles.results, stale !== undefined && styles.dimmed)}>
        <BasisContext value={whole}>
          <LagContext value={reportLag}>{children}</LagContext>
        </BasisContext>
      </div>
      {stale !== undefined && (
        <div className={isNarrow ? styles.above : styles.anchor}>
          <div className={styles.stale} role="note" aria-label="Stale results">
            <Callout tone="neutral">{stale}</Callout>
          </div>
        </div>
      )}
    </div>
  );
}
