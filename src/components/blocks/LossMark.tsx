import type { ReactNode } from 'react';
import type { Loss } from '../../engine/api';
import styles from './blocks.module.css';

/** The one shape for each kind of loss, centred on a point: solid and upward for clipped, hollow and downward for flushed. */
export function LossShape({ loss, x, y }: { readonly loss: Loss; readonly x: number; readonly y: number }): ReactNode {
  return loss === 'clipped' ? (
    <path className={styles.clipped} d={`M${x} ${y - 4.5}l4.5 8h-9z`} />
  ) : (
    <path className={styles.flushed} d={`M${x} ${y + 3.5}l3.5 -6h-7z`} />
  );
}

export function LossMark({ loss }: { readonly loss: Loss }): ReactNode {
  return (
    <svg className={styles.mark} width={10} height={10} aria-hidden>
      <LossShape loss={loss} x={5} y={5} />
    </svg>
  );
}

export const LOSSES: readonly Loss[] = ['clipped', 'flushed'];
