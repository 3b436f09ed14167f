import { lazy } from 'react';
import type { ReactNode } from 'react';
import { joinBases } from '../../state/basis';
import { revealInEditor, useStore } from '../../state/store';
import { Based } from '../basis/Based';
import { basisOfRun, useRunBasis } from '../basis/run-basis';
import { DEMONSTRATION, useShownSelection } from '../element/use-shown-selection';
import { Button, Callout } from '../ui';
import { useIsComparing } from '../values/what-if/use-is-comparing';
import { Pane } from './Pane';
import { describeRunStatus, isFollowing } from './run-status';
import styles from './shell.module.css';
import { Split } from './Split';

const ElementPane = lazy(() => import('../element/ElementPane'));

/** A share of the screen and not of the panel, so that a lesson's strip takes nothing from it. A low screen spares less. */
const ELEMENT_HEIGHT = innerHeight < 700 ? '17vh' : '27vh';
const DEMONSTRATION_FACT = `The example “${DEMONSTRATION.title}”, in place of the document's program`;

function RunNotice({ isDemonstration }: { readonly isDemonstration: boolean }): ReactNode {
  const run = useStore((state) => state.run);
  const status = useStore((state) => state.announcedStatus);
  const failure = isFollowing(status) ? run?.report.failure : undefined;
  if (failure) {
    return (
      <div className={styles.notice}>
        <Callout
          tone="warning"
          action={
            <Button small onClick={() => revealInEditor(failure.range, true)}>
              Show line {failure.range.start.line}
            </Button>
          }
        >
          The run stopped: {failure.message}.{!isDemonstration && ' These are the values before that.'}
        </Callout>
      </div>
    );
  }
  // Older results are marked as stale, and with no function the panel's demonstration already says so.
  if ((run && !isDemonstration) || isFollowing(status) || status.kind === 'no-function') return null;
  return (
    <div className={styles.notice}>
      <Callout tone="neutral">{describeRunStatus(status, run)}.</Callout>
    </div>
  );
}

/** A panel about the run's values, with the selected element below it. */
export function RunResults({ children }: { readonly children: ReactNode }): ReactNode {
  const ownBasis = useRunBasis();
  const { run, isDemonstration } = useShownSelection();
  const basis = isDemonstration && run ? joinBases({ facts: [DEMONSTRATION_FACT] }, basisOfRun(run)) : ownBasis;
  const isComparing = useIsComparing();
  return (
    <div className={styles.stack}>
      <RunNotice isDemonstration={isDemonstration} />
      <div className={styles.stackBody}>
        <Based on={basis}>
          <Split
            orientation="vertical"
            label="Height of the selected element"
            secondSize={ELEMENT_HEIGHT}
            first={<Pane>{children}</Pane>}
            second={
              !isComparing && (
                <Pane>
                  <ElementPane />
                </Pane>
              )
            }
          />
        </Based>
      </div>
    </div>
  );
}
