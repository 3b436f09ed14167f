import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './shell.module.css';

/** Stands in for what would give away the answer to a step's question. */
export function Veil(): ReactNode {
  return (
    <div className={styles.veil}>
      <EyeOff aria-hidden size={20} />
      <p>Make your prediction first. This is hidden until you reveal the answer.</p>
    </div>
  );
}
