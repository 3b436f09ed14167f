import { CircleCheck, CircleX } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { ReactNode } from 'react';
import { stopRun } from '../../state/pipeline';
import { useStore } from '../../state/store';
import type { RunStatus } from '../../state/store';
import { useVeil } from '../../state/veil';
import { Badge, Button } from '../ui';
import { describeRunStatus } from './run-status';
import styles from './shell.module.css';
import { describeVerdict } from './verdict';

/** Most runs end sooner than this, and announcing them would only flicker. */
const ANNOUNCE_RUN_AFTER_MS = 300;

function useSteadyRunStatus(): RunStatus {
  const status = useStore((state) => state.runStatus);
  const [shown, setShown] = useState(status);
  if (status.kind !== 'running' && status !== shown) setShown(status);
  useEffect(() => {
    const timer = setTimeout(() => setShown(status), ANNOUNCE_RUN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [status]);
  return shown;
}

export function StatusBar(): ReactNode {
  const inspection = useStore((state) => state.inspection);
  const run = useStore((state) => state.run);
  const status = useSteadyRunStatus();
  const isUnsaved = useStore((state) => state.isUnsaved);
  const isVeiled = useVeil() === 'verdict';
  const verdict = isVeiled ? undefined : inspection && describeVerdict(inspection);
  return (
    <footer className={styles.status}>
      {verdict &&
        (verdict.isGood ? (
          <CircleCheck className={styles.good} aria-hidden />
        ) : (
          <CircleX className={styles.bad} aria-hidden />
        ))}
      {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- not every screen reader announces <output> */}
      <p role="status" className={styles.statusText}>
        {isVeiled
          ? 'The verdict is hidden until you reveal the answer'
          : `${verdict?.text ?? 'Checking'}. ${describeRunStatus(status, run)}`}
      </p>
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
