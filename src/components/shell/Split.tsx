import { useSyncExternalStore } from 'react';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import styles from './shell.module.css';

const NARROW_SCREEN = matchMedia('(max-width: 820px)');

function subscribe(onChange: () => void): () => void {
  NARROW_SCREEN.addEventListener('change', onChange);
  return () => NARROW_SCREEN.removeEventListener('change', onChange);
}

interface SplitProps {
  readonly orientation: 'horizontal' | 'vertical';
  readonly label: string;
  /** The second part's share at first, such as `30%`. */
  readonly secondSize: string;
  readonly first: ReactNode;
  readonly second: ReactNode;
}

/** Two parts with a handle between them; on a phone, one below the other. */
export function Split({ orientation, label, secondSize, first, second }: SplitProps): ReactNode {
  const isNarrow = useSyncExternalStore(subscribe, () => NARROW_SCREEN.matches);
  if (isNarrow) {
    return (
      <>
        <div className={styles.stacked}>{first}</div>
        <div className={styles.stacked}>{second}</div>
      </>
    );
  }
  const minSize = orientation === 'horizontal' ? '280px' : '36px';
  return (
    <Group orientation={orientation}>
      <Panel minSize={minSize}>{first}</Panel>
      <Separator className={styles.separator} aria-label={label} />
      <Panel minSize={minSize} defaultSize={secondSize}>
        {second}
      </Panel>
    </Group>
  );
}
