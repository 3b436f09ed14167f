import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import type { RowView } from '../../../engine/api';
import { printPowerOfTwo } from '../../blocks/print';
import { printFigure } from '../../charts/figures';
import { HeatMap, sequentialScale } from '../../heat';
import type { Geometry, Place } from '../../heat';
import { IconButton, printCount } from '../../ui';
import styles from './detail.module.css';

const GRID_HEIGHT = 160;
const [FEW_COLUMNS, COLUMNS] = [8, 32];

export function printScale(scale: number): string {
  return Number.isInteger(Math.log2(scale)) ? printPowerOfTwo(Math.log2(scale)) : printFigure(scale);
}

const printExponent = (exponent: number): string =>
  Number.isInteger(exponent) ? printPowerOfTwo(exponent) : printFigure(2 ** exponent, 3);
const printError = (error: number): string => printFigure(error, 3);

interface ScaleGridProps {
  readonly view: RowView;
  readonly onOpen: (block: number) => void;
}

/** A page of blocks in their order, wrapped into lines. Blocks without scales of their own show their error instead. */
export function ScaleGrid({ view, onOpen }: ScaleGridProps): ReactNode {
  const { page, block, blockCount, worstBlock, scaleType } = view;
  const { first, errors } = page;
  const columns = blockCount > FEW_COLUMNS ** 2 ? COLUMNS : Math.min(FEW_COLUMNS, blockCount);
  const [grid, scale] = useMemo(() => {
    const values = Float64Array.from(scaleType ? page.scales.map(Math.log2) : page.errors);
    const finite = values.filter(Number.isFinite);
    const [min, max] = finite.length > 0 ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
    const colors = { ...sequentialScale(min, max), ticks: [...new Set([min, max])] };
    return [{ rows: Math.ceil(values.length / columns), columns, values }, colors] as const;
  }, [page, scaleType, columns]);
  const print = scaleType ? printExponent : printError;
  const noun = scaleType ? 'block' : `run of ${view.blockSize}`;
  const end = first + errors.length;
  const placeOf = (index: number): Place => ({ row: Math.floor((index - first) / columns), column: index % columns });
  const blockAt = ({ row, column }: Place): number => first + row * columns + column;

  const describe = (place: Place, value = NaN): string => {
    const index = blockAt(place);
    const error = `Σerror² ${printError(errors[index - first] ?? NaN)}`;
    return `#${index}: ${scaleType ? `scale ${print(value)}, ` : ''}${error}`;
  };
  const markWorst = ({ cellWidth, cellHeight }: Geometry): ReactNode => {
    const { row, column } = placeOf(worstBlock);
    const position = {
      left: column * cellWidth + Math.min(cellWidth / 2, 7),
      top: row * cellHeight + Math.min(cellHeight / 2, 7),
    };
    return worstBlock >= first && worstBlock < end && <span className={styles.worst} style={position} />;
  };

  return (
    <div className={styles.figure}>
      <div className={styles.caption}>
        <span>{scaleType ? `${scaleType} block scales` : `Error of each ${noun}`}; ● the worst</span>
        {errors.length < blockCount && (
          <span className={styles.pager}>
            <IconButton small label="Earlier blocks" disabled={first === 0} onClick={() => onOpen(first - 1)}>
              <ChevronLeft aria-hidden />
            </IconButton>
            <IconButton small label="Later blocks" disabled={end === blockCount} onClick={() => onOpen(end)}>
              <ChevronRight aria-hidden />
            </IconButton>
          </span>
        )}
      </div>
      <HeatMap
        label={`${view.title}: the ${scaleType ? 'scale' : 'error'} of each ${noun} (● the worst)`}
        grid={grid}
        scale={scale}
        print={print}
        legendTitle={scaleType ? 'scale' : 'squared error'}
        printLegendTick={print}
        rowAxis={
          grid.rows > 1
            ? {
                title: blockCount > errors.length ? `${noun}, of ${printCount(blockCount)}` : noun,
                printTick: (row) => String(first + row * columns),
              }
            : undefined
        }
        maxHeight={GRID_HEIGHT}
        selected={placeOf(block.block)}
        onSelect={(place) => onOpen(blockAt(place))}
        describe={describe}
        overlay={markWorst}
      />
    </div>
  );
}
