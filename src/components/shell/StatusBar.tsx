import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { stopRun } from '../../state/pipeline';
import { useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { Badge, Button } from '../ui';
import { describeRunStatus } from './run-status';
import styles from './shell.module.css';
import { describeVerdict } from './verdict';

export function StatusBar(): ReactNode {
  const inspection = useStore((state) => state.inspection);
  const run = useStore((state) => state.run);
  const status = useStore((state) => state.announcedStatus);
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
