import type { ReactNode } from 'react';
import type { HeatGrid } from '../../engine/api';
import { select, updateView, useView } from '../../state/store';
import { HeatMap } from '../heat';
import type { ColorScale, Place } from '../heat';
import { Segmented, printCoordinates } from '../ui';
import { axesOf, elementAt, factsOf, placeOfElement } from './slice';
import type { Slice } from './slice';

interface SliceMapProps {
  /** What is mapped: `%x`, `error of %x`. */
  readonly subject: string;
  readonly legendTitle: string;
  readonly grid: HeatGrid;
  readonly scale: ColorScale;
  readonly print: (value: number) => string;
  readonly blockLabels?: readonly string[];
  readonly undefinedReasons?: readonly string[];
  readonly slice: Slice;
  /** Undefined if the selection is not of this map's value. */
  readonly element: number | undefined;
  readonly maxHeight: number;
  readonly offersSpacing?: boolean;
}

const SPACINGS = [
  { value: 'linear', label: 'Linear' },
  { value: 'sqrt', label: 'Sqrt' },
  { value: 'log', label: 'Log' },
] as const;

/** A heat map of one slice, tied to the shared selection. */
export function SliceMap({
  subject,
  undefinedReasons,
  slice,
  element,
  offersSpacing = true,
  ...map
}: SliceMapProps): ReactNode {
  const { colors } = useView('values');
  const { rows, columns, rowStep = 1, columnStep = 1 } = map.grid;
  const axes = axesOf(slice);
  const reduction = rowStep * columnStep > 1 ? `; each cell shows the largest of ${rowStep}×${columnStep}` : '';
  const describe = (place: Place, value: number | undefined, mark: number): string => {
    const reason = undefinedReasons?.[mark - 1];
    const reading = value === undefined ? ' is selected' : ` = ${map.print(value)}`.replace('= ≈', '≈ ');
    return `${subject}${printCoordinates(slice.shape, elementAt(slice, place))}${reading}${reason ? `, undefined: ${reason}` : ''}`;
  };
  return (
    <HeatMap
      {...map}
      label={`Heat map of ${subject}, ${rows} by ${columns}`}
      facts={factsOf(slice)}
      rowAxis={axes.rows}
      columnAxis={{ ...axes.columns, title: axes.columns.title + reduction }}
      blockWidth={slice.blockWidth}
      selected={element === undefined ? undefined : placeOfElement(slice, element)}
      onSelect={(place) => element !== undefined && select({ element: elementAt(slice, place) })}
      describe={describe}
    >
      {offersSpacing && map.scale.ticks.length > 1 && (
        <Segmented
          label="Colour scale"
          hideLabel
          value={colors}
          choices={SPACINGS}
          onChange={(spacing) => updateView('values', { colors: spacing })}
        />
      )}
    </HeatMap>
  );
}
