import type { ReactNode } from 'react';
import { Boundary } from '../ui';
import styles from './shell.module.css';

/** A scrolling area whose content loads, and fails, on its own. */
export function Pane({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.scroll}>
      <Boundary>{children}</Boundary>
    </div>
  );
}
