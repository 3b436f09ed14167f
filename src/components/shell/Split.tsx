import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useIsNarrow } from './narrow-screen';
import styles from './shell.module.css';

interface SplitProps {
  readonly orientation: 'horizontal' | 'vertical';
  readonly label: string;
  /** The second part's size at first, such as `30%`. One in other units is kept when the whole grows or shrinks. */
  readonly secondSize: string;
  /** The first part is hidden, and keeps its state. */
  readonly isFolded?: boolean;
  readonly first: ReactNode;
  readonly second: ReactNode;
}

/** Two parts with a handle between them; on a phone, one below the other. */
export function Split({ orientation, label, secondSize, isFolded, first, second }: SplitProps): ReactNode {
  const isNarrow = useIsNarrow();
  if (isNarrow) {
    return (
      <>
        <div className={styles.stacked} hidden={isFolded}>
          {first}
        </div>
        {second && <div className={styles.stacked}>{second}</div>}
      </>
    );
  }
  const minSize = orientation === 'horizontal' ? '280px' : '36px';
  return (
    <Group orientation={orientation} className={isFolded ? styles.folded : undefined}>
      <Panel minSize={minSize}>{first}</Panel>
      {second && (
        <>
          <Separator className={styles.separator} aria-label={label} />
          <Panel
            minSize={minSize}
            defaultSize={secondSize}
            groupResizeBehavior={secondSize.endsWith('%') ? 'preserve-relative-size' : 'preserve-pixel-size'}
          >
            {second}
          </Panel>
        </>
      )}
    </Group>
  );
}
