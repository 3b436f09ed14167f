import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { runAgain, stopRun } from '../../state/pipeline';
import { useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { standInsOf } from '../basis/run-basis';
import { countUnmet } from '../problems/run-failure';
import { Badge, Button } from '../ui';
import { ProgressNote } from './ProgressNote';
import { describeLeniency, describeRunStatus, isRefused } from './run-status';
import styles from './shell.module.css';
import { describeVerdict } from './verdict';

export function StatusBar(): ReactNode {
  const inspection = useStore((state) => state.inspection);
  const run = useStore((state) => state.run);
  const status = useStore((state) => state.announcedStatus);
  const isUnsaved = useStore((state) => state.isUnsaved);
  const hasUnmet = useStore(countUnmet) > 0;
  const isVeiled = useVeil() === 'verdict';
  // The verdict on an older text stands only for as long as the results do.
  const isOutdated = useStore(
    ({ inspectedSource, document }) => status.kind === 'running' && inspectedSource !== document.source,
  );
  const isOfOneText = useStore(({ inspectedSource }) => inspectedSource === run?.request.source);
  const verdict = isVeiled || isOutdated ? undefined : inspection && describeVerdict(inspection);
  const isLenient = status.kind === 'current' && run && inspection && isOfOneText && isRefused(run, inspection);
  const sentences = [
    verdict?.text ?? 'Checking',
    describeRunStatus(status, run),
    ...(isLenient ? [describeLeniency(run)] : []),
  ];
  const hasStandIns = status.kind === 'current' && run !== undefined && standInsOf(run).length > 0;
  return (
    <footer className={styles.status}>
      {verdict &&
        (verdict.isGood && !hasUnmet ? (
          <CircleCheck className={styles.good} aria-hidden />
        ) : (
          <CircleX className={styles.bad} aria-hidden />
        ))}
      {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- not every screen reader announces <output> */}
      <p role="status" className={styles.statusText}>
        {isVeiled ? 'The verdict is hidden until you reveal the answer' : sentences.join('. ')}
      </p>
      {hasStandIns && <Badge tone="warning">Stand-in data</Badge>}
      {status.kind === 'running' && <ProgressNote job="run" />}
      {status.kind === 'stopped-by-user' && (
        <Button small onClick={runAgain}>
          Run again
        </Button>
      )}
      {status.kind === 'running' && inspection && (
        <Button small onClick={stopRun}>
          Stop
        </Button>
      )}
      {isUnsaved && (
        <span className={styles.unsaved}>
          <Badge tone="warning">Not saved</Badge>
        </span>
      )}
    </footer>
  );
}
