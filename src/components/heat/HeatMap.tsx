import { useMemo, useState } from 'react';
import type { CSSProperties, KeyboardEvent, MouseEvent, ReactNode } from 'react';
import type { HeatGrid } from '../../engine/api';
import { printFigure } from '../charts/figures';
import { Figure } from '../export/Figure';
import { useSize } from '../ui';
import type { ColorScale } from './color-scale';
import { axisTicks, cellOf, fitGrid, labelBand, placeAfterKey, placeOf } from './geometry';
import type { Geometry, Place } from './geometry';
import styles from './heat.module.css';
import { HeatCanvas } from './HeatCanvas';
import { HeatLegend } from './HeatLegend';
import { marksIn } from './marks';

export interface HeatAxis {
  readonly title: string;
  readonly printTick?: (index: number) => string;
}

interface HeatMapProps {
  /** What it shows, for those who cannot see it. */
  readonly label: string;
  /** What a saved image says besides. */
  readonly facts?: readonly string[];
  /** Keep `grid`, `scale` and `print` the same between renders: a change repaints. */
  readonly grid: HeatGrid;
  readonly scale: ColorScale;
  readonly print?: (value: number) => string;
  readonly legendTitle: string;
  readonly printLegendTick?: (value: number) => string;
  /** An axis that is left out is not drawn. */
  readonly rowAxis?: HeatAxis;
  readonly columnAxis?: HeatAxis;
  /** Columns in a block, if blocks are to be set apart. */
  readonly blockWidth?: number;
  /** A caption for each block, row by row, drawn where there is room. */
  readonly blockLabels?: readonly string[];
  /** The most pixels that the cells may take. */
  readonly maxHeight: number;
  readonly selected: Place | undefined;
  readonly onSelect: (place: Place) => void;
  /** The read-out for an element. `value` is undefined if its cell shows another element. */
  readonly describe: (place: Place, value: number | undefined, mark: number) => string;
  /** Drawn over the cells. */
  readonly overlay?: (geometry: Geometry) => ReactNode;
  /** What the overlay's marks mean. */
  readonly overlayLegend?: ReactNode;
  /** Controls to put beside the legend. */
  readonly children?: ReactNode;
}

const DIGIT_WIDTH = 7;
const COLUMN_AXIS_HEIGHT = 32;
const sixDigits = (value: number): string => printFigure(value, 6);

export function HeatMap(props: HeatMapProps): ReactNode {
  const { label, grid, scale, print = sixDigits, rowAxis, columnAxis, selected, onSelect, describe } = props;
  const { rows, columns, rowStep = 1, columnStep = 1, values } = grid;
  const [frame, width] = useSize();
  const [hovered, setHovered] = useState<number>();
  const marks = useMemo(() => marksIn(grid), [grid]);

  const [printRow, printColumn] = [rowAxis?.printTick ?? String, columnAxis?.printTick ?? String];
  const left = rowAxis ? 24 + DIGIT_WIDTH * printRow(rows - 1).length : 0;
  const top = columnAxis ? COLUMN_AXIS_HEIGHT : 0;
  const geometry = fitGrid(grid, Math.max(width - left, 1), props.maxHeight);
  const { across, down, cellWidth, cellHeight } = geometry;
  const [columnWidth, rowHeight] = [cellWidth / columnStep, cellHeight / rowStep];
  const columnGap = 18 + DIGIT_WIDTH * printColumn(columns - 1).length;

  const cellUnder = ({ clientX, clientY, currentTarget }: MouseEvent): number | undefined => {
    const { x, y } = currentTarget.getBoundingClientRect();
    const column = Math.min(Math.floor((clientX - x) / cellWidth), across - 1);
    const cell = Math.floor((clientY - y) / cellHeight) * across + Math.max(column, 0);
    return cell >= 0 && cell < values.length ? cell : undefined;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const from = selected ? cellOf(grid, across, selected) : 0;
    const to = placeAfterKey(event.key, { row: Math.floor(from / across), column: from % across }, down, across);
    if (!to) return;
    event.preventDefault();
    setHovered(undefined);
    onSelect(placeOf(grid, Math.min(to.row * across + to.column, values.length - 1)));
  };
  const band = labelBand(geometry, (props.blockWidth ?? 0) / columnStep, props.blockLabels);
  const outline = (cell: number): CSSProperties => ({
    left: (cell % across) * cellWidth,
    top: Math.floor(cell / across) * cellHeight + band,
    width: cellWidth,
    height: cellHeight - (band && band + 3),
  });
  const readOut = (place: Place): string => {
    const cell = cellOf(grid, across, place);
    const { row, column } = placeOf(grid, cell);
    const isShown = row === place.row && column === place.column;
    return describe(place, isShown ? values[cell] : undefined, isShown ? (grid.marks?.[cell] ?? 0) : 0);
  };
  const pointed = hovered !== undefined && hovered < values.length ? hovered : undefined;

  return (
    <Figure title={label} facts={props.facts}>
      <figure ref={frame} className={styles.map}>
        <div className={styles.plot} style={{ paddingLeft: left, paddingTop: top }}>
          <svg className={styles.axes} width={left + across * cellWidth} height={top + down * cellHeight} aria-hidden>
            {columnAxis && (
              <g transform={`translate(${left} 0)`}>
                <text y={10}>{columnAxis.title}</text>
                {axisTicks(columns, columnWidth, columnGap).map((column) => (
                  <text
                    key={column}
                    x={(column + (columnWidth < 12 ? 0 : 0.5)) * columnWidth}
                    y={top - 6}
                    textAnchor={columnWidth < 12 ? 'start' : 'middle'}
                  >
                    {printColumn(column)}
                  </text>
                ))}
              </g>
            )}
            {rowAxis && (
              <g transform={`translate(0 ${top})`}>
                <text transform={`translate(10 ${(down * cellHeight) / 2}) rotate(-90)`} textAnchor="middle">
                  {rowAxis.title}
                </text>
                {axisTicks(rows, rowHeight, 18).map((row) => (
                  <text key={row} x={left - 6} y={(row + 0.5) * rowHeight + band / 2 + 3} textAnchor="end">
                    {printRow(row)}
                  </text>
                ))}
              </g>
            )}
          </svg>
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it handles its own keys */}
          <div
            role="application"
            aria-roledescription="heat map"
            aria-label={`${label}. The arrow keys choose a cell.`}
            // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- as above
            tabIndex={0}
            className={styles.cells}
            onKeyDown={onKeyDown}
            onPointerMove={(event) => setHovered(cellUnder(event))}
            onPointerLeave={() => setHovered(undefined)}
            onClick={(event) => {
              const cell = cellUnder(event);
              if (cell !== undefined) onSelect(placeOf(grid, cell));
            }}
          >
            <HeatCanvas
              grid={grid}
              geometry={geometry}
              scale={scale}
              blockWidth={props.blockWidth}
              blockLabels={props.blockLabels}
              print={print}
            />
            {props.overlay?.(geometry)}
            {pointed !== undefined && <div className={styles.hovered} data-screen-only style={outline(pointed)} />}
            {selected && <div className={styles.selected} style={outline(cellOf(grid, across, selected))} />}
          </div>
        </div>
        <figcaption className={styles.footer}>
          <HeatLegend scale={scale} title={props.legendTitle} marks={marks} printTick={props.printLegendTick} />
          {props.children}
          <output className={styles.readOut} aria-live={pointed === undefined ? 'polite' : 'off'}>
            {pointed === undefined ? selected && readOut(selected) : readOut(placeOf(grid, pointed))}
          </output>
        </figcaption>
      </figure>
      {props.overlayLegend}
    </Figure>
  );
}
