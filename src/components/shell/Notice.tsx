import type { ReactNode } from 'react';
import { notify, useStore } from '../../state/store';
import { Button, Callout } from '../ui';
import styles from './shell.module.css';

export function Notice(): ReactNode {
  const notice = useStore((state) => state.notice);
  if (notice === undefined) return null;
  const { text, tone, undo } = notice;
  const actions = (
    <>
      {undo && (
        <Button small once onClick={undo}>
          Undo
        </Button>
      )}
      <Button small onClick={() => notify(undefined)}>
        Dismiss
      </Button>
    </>
  );
  return (
    <div className={styles.notice} role="alert">
      <Callout tone={tone} action={actions}>
        {text}
      </Callout>
    </div>
  );
}
