import type { ReactNode } from 'react';
import { describeProgress } from '../../engine/api/constants';
import type { WorkState } from '../../state/long-work';
import { Button } from './buttons';
import { Callout, Row } from './layout';

interface WorkProgressProps {
  readonly state: Pick<WorkState<unknown>, 'status' | 'progress' | 'error'>;
  readonly work: { readonly stop: () => void; readonly restart: () => void };
}

/** How far long work is, with Stop; or why it ended early. */
export function WorkProgress({ state: { status, progress, error }, work }: WorkProgressProps): ReactNode {
  if (error !== undefined)
    return <Callout tone="danger">{error.replace(/^./, (first) => first.toUpperCase())}.</Callout>;
  if (status === 'stopped') {
    return (
      <Callout
        tone="neutral"
        action={
          <Button small onClick={work.restart}>
            Start again
          </Button>
        }
      >
        Stopped. Only what was finished is shown.
      </Callout>
    );
  }
  if (status !== 'working' || !progress) return null;
  return (
    <Row>
      <progress value={progress.share} aria-label="Progress" />
      <span className="muted">{describeProgress(progress)}</span>
      <Button small onClick={work.stop}>
        Stop
      </Button>
    </Row>
  );
}
