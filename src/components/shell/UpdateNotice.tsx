import type { ReactNode } from 'react';
import { useUpdate } from '../../state/offline';
import { Button, Callout } from '../ui';
import styles from './shell.module.css';

export function UpdateNotice(): ReactNode {
  const { apply } = useUpdate();
  if (!apply) return null;
  return (
    <div className={styles.notice} role="alert">
      <Callout
        action={
          <Button small onClick={apply}>
            Update
          </Button>
        }
      >
        A newer Narrowcast is ready. Updating reloads the page and keeps your work.
      </Callout>
    </div>
  );
}
