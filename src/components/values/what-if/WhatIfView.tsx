import { Pin, PinOff, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../../../state/store';
import type { PinnedRun } from '../../../state/views/pinned';
import { Button, Callout, Caption, Row } from '../../ui';
import type { Shown } from '../shown';
import { ChangedLines, ChangedSettings } from './Changes';
import { PairDetail } from './PairDetail';
import { PairTable } from './PairTable';
import { pin, restore, unpin } from './pin';
import { useContrast } from './use-contrast';
import styles from './what-if.module.css';

function Comparison({ pinned, run, value, element }: Shown & { readonly pinned: PinnedRun }): ReactNode {
  const { data, error, pending } = useContrast({ pinned, now: run.request }, 'wholeRuns', {});
  const answer = data?.answer;
  const isUnchanged = answer?.settings.length === 0 && answer.lines.count === 0;
  const chosen = answer?.pairs.find(({ now }) => now?.value.id === value.id);
  return (
    <div className={styles.view} aria-busy={pending}>
      <div className={styles.bar}>
        {answer ? (
          <ChangedSettings {...answer} />
        ) : (
          <Caption>{error === undefined && 'Comparing with the pinned run…'}</Caption>
        )}
        <Row>
          <Button small disabled={isUnchanged} onClick={() => pin(run)}>
            <Pin aria-hidden /> Re-pin
          </Button>
          <Button small onClick={() => restore(pinned)}>
            <Undo2 aria-hidden /> Restore pinned
          </Button>
          <Button small onClick={unpin}>
            <PinOff aria-hidden /> Unpin
          </Button>
        </Row>
      </div>
      {error !== undefined && <Callout tone="danger">The runs could not be compared: {error}.</Callout>}
      {answer?.pinnedFailure && (
        <Callout tone="warning">The pinned run gave no results: {answer.pinnedFailure}.</Callout>
      )}
      {answer && <ChangedLines {...answer.lines} />}
      {answer && <PairTable pairs={answer.pairs} chosen={value} />}
      {data && chosen && <PairDetail runs={data.runs} pair={chosen} element={element} />}
    </div>
  );
}

export default function WhatIfView(shown: Shown): ReactNode {
  const pinned = useStore(({ document }) => document.pinned);
  if (pinned) return <Comparison {...shown} pinned={pinned} />;
  return (
    <div className={styles.invitation}>
      <p>Pin this run, then change a type, the reading, the inputs or the text.</p>
      <Button variant="primary" onClick={() => pin(shown.run)}>
        <Pin aria-hidden /> Pin this run
      </Button>
      <Caption>Both runs’ values and errors appear here side by side. The pin travels in the link.</Caption>
    </div>
  );
}
