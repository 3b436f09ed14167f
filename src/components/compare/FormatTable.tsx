import { memo, useEffect, useRef } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { CompareRow } from '../../engine/api';
import { sortRows } from '../../engine/api/constants';
import { updateView, useStore, useView } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import { SortHeader, Table } from '../ui';
import { GLOSSARY } from '../ui/glossary';
import styles from './compare.module.css';
import { FamilyIcon, printBits, printQsnr, rowName } from './families';

type Sort = CompareView['sort'];

const printError = (error: number): string => (error === 0 ? '0' : error.toExponential(3));
const printShare = (share: number): string =>
  share === 0 ? '0' : share < 1e-4 ? '<0.01%' : `${(100 * share).toFixed(2)}%`;

interface Column {
  readonly id: Exclude<Sort['by'], 'format'>;
  readonly title: string;
  readonly hint: string;
  readonly field: 'bitsPerValue' | 'qsnr' | 'mse' | 'largestError' | 'clipped' | 'flushed';
  readonly print: (figure: number) => string;
}

const COLUMNS: readonly Column[] = [
  {
    id: 'bits',
    title: 'Bits',
    hint: "Bits per value: the element, and its share of its block's scale.",
    field: 'bitsPerValue',
    print: printBits,
  },
  { id: 'qsnr', title: 'QSNR, dB', hint: GLOSSARY.QSNR, field: 'qsnr', print: printQsnr },
  { id: 'mse', title: 'MSE', hint: GLOSSARY.MSE, field: 'mse', print: printError },
  {
    id: 'largestError',
    title: 'Max error',
    hint: 'The largest absolute error of any one value.',
    field: 'largestError',
    print: printError,
  },
  { id: 'clipped', title: 'Clipped', hint: GLOSSARY.clipped, field: 'clipped', print: printShare },
  { id: 'flushed', title: 'Flushed', hint: GLOSSARY.flushed, field: 'flushed', print: printShare },
];

function orderOf({ by, descending }: Sort): (a: CompareRow, b: CompareRow) => number {
  const field = COLUMNS.find(({ id }) => id === by)?.field;
  return (a, b) => (descending ? -1 : 1) * (field ? a[field] - b[field] : a.title.localeCompare(b.title));
}

const onSort = (sort: Sort): void => updateView('compare', { sort });

function moveFocus(event: KeyboardEvent<HTMLButtonElement>): void {
  const row = event.currentTarget.closest('tr');
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector('button')?.focus();
}

interface FigureRowProps {
  readonly row: CompareRow;
  readonly isChosen: boolean;
  readonly isTabStop: boolean;
  readonly isRival: boolean;
  readonly onOpen: (id: string) => void;
}

const FigureRow = memo(function FigureRow({ row, isChosen, isTabStop, isRival, onOpen }: FigureRowProps): ReactNode {
  return (
    <tr className={styles.figureRow} data-selected={isChosen} onClick={() => onOpen(row.id)}>
      <th scope="row">
        <button
          type="button"
          aria-label={rowName(row)}
          aria-pressed={isChosen}
          tabIndex={isTabStop ? 0 : -1}
          onKeyDown={moveFocus}
        >
          <FamilyIcon family={row.family} />
          {row.title}
          <span className="muted">{row.variant}</span>
        </button>
      </th>
      {COLUMNS.map(({ id, field, print }) => (
        <td key={id} className="number">
          {id === 'qsnr' && isRival && (
            <span className={styles.rival} title="The sample is too small to rank this row against the chosen one">
              ≈{' '}
            </span>
          )}
          {Number.isNaN(row[field]) ? 'none' : print(row[field])}
        </td>
      ))}
    </tr>
  );
});

interface FormatTableProps {
  readonly rows: readonly CompareRow[];
  readonly chosenId: string | undefined;
  readonly rivals: ReadonlySet<string>;
  readonly onOpen: (id: string) => void;
}

export function FormatTable({ rows, chosenId, rivals, onOpen }: FormatTableProps): ReactNode {
  const { sort } = useView('compare');
  const sorted = sortRows(rows, orderOf(sort));
  const tabStop = sorted.find(({ id }) => id === chosenId) ?? sorted[0];
  const body = useRef<HTMLTableSectionElement>(null);
  // A row chosen in the chart or by a link is brought into view.
  useEffect(() => {
    const row = chosenId === undefined ? null : body.current?.querySelector<HTMLElement>('[data-selected=true]');
    const scroller = row?.closest('section');
    if (!row || !scroller) return;
    // A step's answer quotes this table, which lies below the chart.
    if (useStore.getState().document.steps.length > 0) scroller.scrollIntoView({ block: 'nearest' });
    const [top, room] = [row.offsetTop - row.offsetHeight, scroller.clientHeight - 2 * row.offsetHeight];
    if (top < scroller.scrollTop || top > scroller.scrollTop + room) scroller.scrollTop = top - room / 2;
  }, [chosenId, rows.length]);
  return (
    <div className={styles.tableArea}>
      <Table label="Error in each format">
        <thead>
          <tr>
            <SortHeader
              id="format"
              title="Format"
              hint="The format, and how its scale is chosen."
              isNumber={false}
              startsDescending={false}
              sort={sort}
              onSort={onSort}
            />
            {COLUMNS.map(({ id, title, hint }) => (
              <SortHeader
                key={id}
                id={id}
                title={title}
                hint={hint}
                isNumber
                startsDescending={id === 'qsnr'}
                sort={sort}
                onSort={onSort}
              />
            ))}
          </tr>
        </thead>
        <tbody ref={body}>
          {sorted.map((row) => (
            <FigureRow
              key={row.id}
              row={row}
              isChosen={row.id === chosenId}
              isTabStop={row === tabStop}
              isRival={rivals.has(row.id)}
              onOpen={onOpen}
            />
          ))}
        </tbody>
      </Table>
    </div>
  );
}
