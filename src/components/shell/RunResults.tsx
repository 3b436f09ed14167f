import { lazy } from 'react';
import type { ReactNode } from 'react';
import { revealInEditor, useStore } from '../../state/store';
import { Button, Callout, classNames } from '../ui';
import { useIsComparing } from '../values/what-if/use-is-comparing';
import { Pane } from './Pane';
import { describeRunStatus, isFollowing } from './run-status';
import styles from './shell.module.css';
import { Split } from './Split';

const ElementPane = lazy(() => import('../element/ElementPane'));

/** A share of the screen and not of the panel, so that a lesson's strip takes nothing from it. */
const ELEMENT_HEIGHT = '27vh';

function RunNotice(): ReactNode {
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
          The run stopped: {failure.message}. These are the values before that.
        </Callout>
      </div>
    );
  }
  // With no function and no older results, the panel's demonstration already says so.
  if (isFollowing(status) || (status.kind === 'no-function' && !run)) return null;
  return (
    <div className={classNames(styles.notice, run && styles.floating)}>
      <Callout tone="neutral">
        {describeRunStatus(status, run)}. {run && `These are the last good results, of @${run.report.functionName}.`}
      </Callout>
    </div>
  );
}

/** A panel about the run's values, with the selected element below it. Results of an older text are dimmed. */
export function RunResults({ children }: { readonly children: ReactNode }): ReactNode {
  const isStale = useStore(({ run, announcedStatus }) => run !== undefined && announcedStatus.kind !== 'current');
  const isComparing = useIsComparing();
  return (
    <div className={styles.stack}>
      <RunNotice />
      <div className={classNames(styles.stackBody, isStale && styles.dimmed)}>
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
      </div>
    </div>
  );
}
