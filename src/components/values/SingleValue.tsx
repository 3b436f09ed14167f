import type { ReactNode } from 'react';
import { findFormat } from '../../engine/formats';
import { CellText } from './CellText';
import type { Shown } from './shown';
import { useSliceAnswer } from './use-slice-answer';
import styles from './values.module.css';

const WINDOW = { row: 0, column: 0, rows: 1, columns: 1 };

/** A value of one element, for which a map or a grid would be mostly empty. */
export function SingleValue({ run, value, slice }: Shown): ReactNode {
  const asked = { valueId: value.id, plane: slice.plane, window: WINDOW, formatName: value.formatName };
  const { data } = useSliceAnswer(run, 'valueCells', asked);
  const cell = data?.answer[0]?.[0];
  if (!cell) return null;
  const format = findFormat(data.question.formatName)!;
  return (
    <figure className={styles.single}>
      <output aria-label={`Value of ${value.name}`}>{cell.text}</output>
      <code>
        <CellText cell={cell} format={format} notation="binary" />
      </code>
      <code>
        <CellText cell={cell} format={format} notation="hex" />
      </code>
      <figcaption>
        {value.shape.length === 0 ? 'A scalar' : 'The only element'}, in {format.name}
      </figcaption>
    </figure>
  );
}
