import type { ReactNode } from 'react';
import { describeProgress } from '../../engine/api/constants';
import { useProgress } from '../../state/progress';
import styles from './shell.module.css';

/** How far a job of the run worker is. It stands outside any live region, which would read out each change. */
export function ProgressNote({ job }: { job: string }): ReactNode {
  const progress = useProgress(job);
  if (!progress) return null;
  return (
    <span className={styles.progress}>
      <progress value={progress.share} aria-label="Progress" />
      {describeProgress(progress)}
    </span>
  );
}
