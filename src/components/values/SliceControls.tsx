import type { ReactNode } from 'react';
import { coordinatesOf, indexOf } from '../../engine/api/constants';
import { select, updateView } from '../../state/store';
import { NumberField, Row, Select } from '../ui';
import { longAxesOf } from './slice';
import type { Slice } from './slice';
import styles from './values.module.css';

/** Nothing for a value that fits on a plane. */
export function SliceControls({ slice, element }: { readonly slice: Slice; readonly element: number }): ReactNode {
  const { shape, rowAxis, columnAxis } = slice;
  const long = longAxesOf(shape);
  if (rowAxis === undefined || long.length <= 2) return null;
  const choices = long.map((axis) => ({ value: String(axis), label: `axis ${axis}` }));
  const coordinates = coordinatesOf(shape, element);
  const setAxes = (rows: number, columns: number): void => updateView('values', { axes: { rows, columns } });
  return (
    <Row>
      <Select
        label="Rows"
        value={String(rowAxis)}
        choices={choices}
        onChange={(axis) => setAxes(Number(axis), Number(axis) === columnAxis ? rowAxis : columnAxis)}
      />
      <Select
        label="Columns"
        value={String(columnAxis)}
        choices={choices}
        onChange={(axis) => setAxes(Number(axis) === rowAxis ? columnAxis : rowAxis, Number(axis))}
      />
      {long
        .filter((axis) => axis !== rowAxis && axis !== columnAxis)
        .map((axis) => {
          const [index, last] = [coordinates[axis]!, shape[axis]! - 1];
          const move = (to: number): void => select({ element: indexOf(shape, coordinates.with(axis, to)) });
          return (
            <div key={axis} className={styles.index}>
              <NumberField
                label={`Axis ${axis}`}
                integer
                min={0}
                max={last}
                width={String(last).length}
                value={index}
                onChange={move}
              />
              <input
                type="range"
                aria-label={`Slide along axis ${axis}`}
                max={last}
                value={index}
                onChange={(event) => move(event.target.valueAsNumber)}
              />
            </div>
          );
        })}
    </Row>
  );
}
