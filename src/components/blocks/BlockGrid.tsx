import { useMemo } from 'react';
import type { ReactNode } from 'react';
import type { BlockMap } from '../../engine/api';
import { coordinatesOf } from '../../engine/api/constants';
import { MX_BLOCK_SIZE } from '../../engine/formats';
import { HeatMap, sequentialScale } from '../heat';
import type { Geometry, HeatAxis, Place } from '../heat';
import styles from './blocks.module.css';
import { LOSSES, LossShape } from './LossMark';
import { printBlock, printPowerOfTwo } from './print';
import { Totals } from './Totals';

const GRID_HEIGHT = 136;
/** Smaller cells have no room for marks; colouring by a loss shows it at any size. */
const SMALLEST_MARKED_CELL = { width: 18, height: 9 };

const printWhole = (count: number): string => (Number.isNaN(count) ? 'NaN' : String(count));

/** For the axes with these sizes, from `first` on, along which a cell covers `step` elements. */
const axisOf = (sizes: readonly number[], first: number, step: number): HeatAxis => ({
  title: sizes.length > 1 ? `axes ${first}–${first + sizes.length - 1}` : `axis ${first}`,
  printTick: (cell) => coordinatesOf(sizes, cell * step).join(','),
});

function Marks({
  map: { losses, grid },
  geometry,
}: {
  readonly map: BlockMap;
  readonly geometry: Geometry;
}): ReactNode {
  const { across, down, cellWidth, cellHeight } = geometry;
  const isReduced = grid.values.length < grid.rows * grid.columns;
  if (!losses || isReduced || cellWidth < SMALLEST_MARKED_CELL.width || cellHeight < SMALLEST_MARKED_CELL.height)
    return null;
  const inset = Math.min(8, cellWidth / 4);
  return (
    <svg className={styles.overlay} width={across * cellWidth} height={down * cellHeight} aria-hidden>
      {LOSSES.flatMap((loss) =>
        Array.from(losses[loss].byCell, (count, cell) => {
          const x = (cell % across) * cellWidth + (loss === 'clipped' ? inset : cellWidth - inset);
          const y = (Math.floor(cell / across) + 0.5) * cellHeight - 0.5;
          return count > 0 && <LossShape key={`${loss}${cell}`} loss={loss} x={x} y={y} />;
        }),
      )}
    </svg>
  );
}

interface BlockGridProps {
  readonly map: BlockMap;
  readonly selected: number | undefined;
  readonly onSelect: (block: number) => void;
}

/** One cell for each block, in row-major order. */
export function BlockGrid({ map, selected, onSelect }: BlockGridProps): ReactNode {
  const { grid, extent, measure, rowRank, of } = map;
  const { columns } = grid;
  const scale = useMemo(() => {
    const [min, max] = [measure === 'scale' ? extent.min : 0, extent.max];
    const ticks = [...new Set([min, Math.round((min + max) / 2), max])];
    return { ...sequentialScale(min, max), ticks };
  }, [measure, extent]);
  const print = measure === 'scale' ? printPowerOfTwo : printWhole;
  const blockAt = ({ row, column }: Place): number => row * columns + column;
  const describe = (place: Place, value: number | undefined): string => {
    const figure =
      value === undefined
        ? ''
        : measure === 'scale' || Number.isNaN(value)
          ? `: scale ${print(value)}`
          : `: ${value} ${measure}`;
    return printBlock(of.shape, blockAt(place)) + figure;
  };
  return (
    <HeatMap
      label={`The blocks of ${of.name}, by ${measure === 'scale' ? measure : `${measure} elements`}`}
      grid={grid}
      scale={scale}
      print={print}
      legendTitle={measure}
      printLegendTick={print}
      rowAxis={rowRank === 0 ? undefined : axisOf(of.shape.slice(0, rowRank), 0, 1)}
      columnAxis={axisOf(of.shape.slice(rowRank), rowRank, MX_BLOCK_SIZE)}
      maxHeight={GRID_HEIGHT}
      selected={
        selected === undefined ? undefined : { row: Math.floor(selected / columns), column: selected % columns }
      }
      onSelect={(place) => onSelect(blockAt(place))}
      describe={describe}
      overlay={(geometry) => <Marks map={map} geometry={geometry} />}
      overlayLegend={<Totals map={map} />}
    />
  );
}
