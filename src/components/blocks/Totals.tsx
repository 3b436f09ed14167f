import type { ReactNode } from 'react';
import type { BlockMap } from '../../engine/api';
import { Term, plural, printCount } from '../ui';
import styles from './blocks.module.css';
import { LOSSES, LossMark } from './LossMark';

/** The counts over all blocks, which are also the key to the marks. */
export function Totals({ map: { grid, losses, nanScales } }: { readonly map: BlockMap }): ReactNode {
  const { rows, columns, rowStep = 1, columnStep = 1 } = grid;
  return (
    <p className={styles.totals}>
      <span>
        {plural(rows * columns, 'block')}
        {rowStep * columnStep > 1 &&
          `; a cell shows the largest of ${Math.min(rowStep, rows) * Math.min(columnStep, columns)}`}
      </span>
      {nanScales > 0 && <span>{plural(nanScales, 'NaN scale')}</span>}
      {losses &&
        LOSSES.map((loss) => (
          <span key={loss}>
            <LossMark loss={loss} /> {printCount(losses[loss].total)} <Term name={loss} />
          </span>
        ))}
    </p>
  );
}
