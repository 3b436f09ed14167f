import type { ReactNode } from 'react';
import styles from './controls.module.css';

export function Label({ text, hidden }: { readonly text: string; readonly hidden?: boolean }): ReactNode {
  return <span className={hidden ? 'visually-hidden' : styles.label}>{text}</span>;
}
