/* oxlint-disable jsx-a11y/prefer-tag-over-role -- a native list cannot be virtualized or hold pictures */
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useId, useMemo, useRef, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { ValuePrecision, ValueSummary } from '../../engine/api';
import { elementCount, isMeasured, summarizeError } from '../../engine/api/constants';
import { useTypeScale } from '../../state/presenting';
import { useQuery } from '../../state/run-hooks';
import { updateView, useView } from '../../state/store';
import type { Run } from '../../state/store';
import type { ValuesView } from '../../state/views/values';
import { printFigure } from '../charts/figures';
import { HeatCanvas, placeAfterKey, scaleFor } from '../heat';
import { Caption, Checkbox, Select, TextField } from '../ui';
import { chooseValue } from './choose-value';
import { originOf, shortType } from './shown';
import { sliceOf } from './slice';
import styles from './value-list.module.css';

const ROW_HEIGHT = 52;
const THUMBNAIL_SIZE = 32;

const LONGEST_EXACT_SCALAR = 6;

function printScalar(value: number): string {
  const exact = printFigure(value, 17);
  return exact.length <= LONGEST_EXACT_SCALAR ? exact : `≈${printFigure(value, 2)}`;
}

function Thumbnail({ run, value }: { readonly run: Run; readonly value: ValueSummary }): ReactNode {
  const { data } = useQuery(run, 'valueThumbnail', { valueId: value.id, plane: sliceOf(value, null, 0).plane });
  const scale = useMemo(() => data && scaleFor(data.extent, 'sqrt'), [data]);
  if (!data?.grid.values.length || !scale) return null;
  const { rows, columns, values } = data.grid;
  if (values.length === 1) return printScalar(values[0]!);
  const geometry = {
    across: columns,
    down: rows,
    cellWidth: Math.min(THUMBNAIL_SIZE / columns, 11),
    cellHeight: Math.min(THUMBNAIL_SIZE / rows, 11),
  };
  return <HeatCanvas grid={data.grid} geometry={geometry} scale={scale} />;
}

interface EntryProps {
  readonly run: Run;
  readonly value: ValueSummary;
  /** Its total error, shown in place of its type. */
  readonly error: string | undefined;
}

const Entry = memo(function Entry({ run, value, error }: EntryProps): ReactNode {
  return (
    <>
      <span className={styles.thumbnail}>
        <Thumbnail run={run} value={value} />
      </span>
      <span className={styles.name}>
        <code>{value.name}</code>
        {value.undefinedReasons.length > 0 && <span className={styles.warning}>undefined</span>}
        {value.dependsOn.length > 0 && <span className={styles.warning}>stand-in</span>}
        {value.isAdded && <span className={styles.tag}>added</span>}
        {(value.returned || value.printed) && (
          <span className={styles.tag}>{value.returned ? 'result' : 'printed'}</span>
        )}
      </span>
      <span className={styles.detail}>{[originOf(value), value.location].filter(Boolean).join(' · ')}</span>
      <span className={error === undefined ? styles.detail : styles.error}>{error ?? shortType(value)}</span>
    </>
  );
});

interface EntriesProps {
  readonly run: Run;
  readonly values: readonly ValueSummary[];
  readonly chosen: ValueSummary;
  readonly errors: ReadonlyMap<string, ValuePrecision['total']>;
}

function Entries({ run, values, chosen, errors }: EntriesProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const rowHeight = Math.round(ROW_HEIGHT * useTypeScale());
  // oxlint-disable-next-line react/incompatible-library -- nothing that it returns is memoized
  const list = useVirtualizer({
    count: values.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
  });
  const position = values.indexOf(chosen);
  useEffect(() => list.measure(), [list, rowHeight]);
  useEffect(() => list.scrollToIndex(Math.max(0, position)), [list, position]);
  const items = list.getVirtualItems();

  const onKeyDown = (event: KeyboardEvent): void => {
    const isEnd = event.key === 'Home' || event.key === 'End';
    const to = placeAfterKey(event.key, { row: position, column: position }, values.length, values.length);
    if (!to) return;
    event.preventDefault();
    chooseValue(values[isEnd ? to.column : to.row]!, chosen);
  };

  return (
    <div
      ref={scroller}
      className={styles.list}
      role="listbox"
      aria-label={`Values of @${run.report.functionName}`}
      aria-activedescendant={items.some(({ index }) => index === position) ? `${id}-${position}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div className={styles.track} style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const value = values[index]!;
          const error = errors.get(value.id);
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list has the focus and the keys
            <div
              key={value.id}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === position}
              aria-posinset={index + 1}
              aria-setsize={values.length}
              title={[`${value.name} : ${value.type}`, value.location].filter(Boolean).join('\n')}
              className={styles.entry}
              style={{ top: start, height: rowHeight }}
              onClick={() => chooseValue(value, chosen)}
            >
              <Entry run={run} value={value} error={error && summarizeError(error)} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** A shorter list is taken in at a glance. */
const LEAST_SEARCHED = 12;

const ORDERS = [
  { value: 'program', label: 'In order' },
  { value: 'name', label: 'By name' },
  { value: 'size', label: 'By size' },
  { value: 'error', label: 'By error' },
] as const;

const NAMES = new Intl.Collator('en', { numeric: true });

function sorted(
  values: readonly ValueSummary[],
  order: ValuesView['order'],
  errors: EntriesProps['errors'],
): ValueSummary[] {
  const qsnrOf = ({ id }: ValueSummary): number => {
    const error = errors.get(id);
    return error && isMeasured(error) ? error.qsnr : Infinity;
  };
  const differences = {
    program: () => 0,
    name: (a: ValueSummary, b: ValueSummary) => NAMES.compare(a.location ?? a.name, b.location ?? b.name),
    size: (a: ValueSummary, b: ValueSummary) => elementCount(b.shape) - elementCount(a.shape),
    error: (a: ValueSummary, b: ValueSummary) => qsnrOf(a) - qsnrOf(b) || 0,
  };
  return values.toSorted(differences[order]);
}

export function ValueList({ run, chosen }: { readonly run: Run; readonly chosen: ValueSummary }): ReactNode {
  const { mode, order, hidesConstants } = useView('values');
  const [search, setSearch] = useState('');
  const all = run.report.values;
  const isLong = all.length >= LEAST_SEARCHED;
  const { data: precisions } = useQuery(
    run,
    'programPrecision',
    mode === 'precision' || (isLong && order === 'error') ? {} : undefined,
  );
  const errors = useMemo(() => new Map(precisions?.map(({ id, total }) => [id, total])), [precisions]);
  const values = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    const isListed = ({ name, opName, location, type, operandIds }: ValueSummary): boolean =>
      !(hidesConstants && opName !== undefined && operandIds.length === 0) &&
      [name, opName, location, type].join(' ').toLowerCase().includes(wanted);
    return isLong ? sorted(all.filter(isListed), order, errors) : all;
  }, [all, isLong, search, hidesConstants, order, errors]);
  return (
    <div className={styles.side} data-value-list>
      {isLong && (
        <div className={styles.controls}>
          <TextField
            label="Find a value"
            hideLabel
            type="search"
            placeholder="Find"
            width={7}
            value={search}
            onChange={setSearch}
          />
          <Select
            label="Order of the values"
            hideLabel
            value={order}
            choices={ORDERS}
            onChange={(next) => updateView('values', { order: next })}
          />
          <Checkbox
            label="Hide constants"
            checked={hidesConstants}
            onChange={(next) => updateView('values', { hidesConstants: next })}
          />
          {values.length === 0 && <Caption>No value matches.</Caption>}
        </div>
      )}
      {values.length > 0 && <Entries run={run} values={values} chosen={chosen} errors={errors} />}
    </div>
  );
}
