import { Plus } from 'lucide-react';
import { useCallback, useDeferredValue, useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import type { CompareOptions, CompareRow } from '../../engine/api';
import { NF4_NAME, USUAL_ROWS } from '../../engine/api/constants';
import { findFormat } from '../../engine/formats';
import { joinBases } from '../../state/basis';
import { updateView, useStore, useView } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import { Based } from '../basis/Based';
import { Figure } from '../export/Figure';
import { Button, Callout, Caption, Checkbox, Row, Segmented, Select, Term, classNames } from '../ui';
import { axisChoices, parseAxis } from './choices';
import styles from './compare.module.css';
import { CustomFormat, FIRST_CUSTOM_FORMAT } from './CustomFormat';
import { RowDetail } from './detail/RowDetail';
import { FormatTable } from './FormatTable';
import { QsnrChart } from './QsnrChart';
import { RankingWarning, rivalsOf } from './RankingWarning';
import type { ChosenInput } from './use-compare-input';
import { useTable } from './use-table';

const ALL = 'all';

const openBlock = (block: number | null): void => updateView('compare', { block });

const LISTS = [
  { value: 'usual', label: 'Usual' },
  { value: 'all', label: 'All' },
] as const;

const isUsual = ({ id, family }: CompareRow): boolean =>
  id.startsWith('own') || USUAL_ROWS.includes(family === 'refined' ? id.replace(/\+\w+/g, '') : id);

type Filter = Pick<CompareView, 'list' | 'width' | 'row'>;

function listed(rows: readonly CompareRow[], { list, width, row: chosenId }: Filter): CompareRow[] {
  const isListed = (row: CompareRow): boolean => list === 'all' || isUsual(row) || row.id === chosenId;
  return rows.filter(
    (row) => row.family === 'custom' || (row.elementBits === (width ?? row.elementBits) && isListed(row)),
  );
}

export function FormatComparison({ input, shape, basis }: ChosenInput): ReactNode {
  const { axis, custom, list, hadamard, search, width, row: chosenId, block } = useView('compare');
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const isBaseless =
    custom &&
    custom.element !== NF4_NAME &&
    !findFormat(custom.element) &&
    !ownFormats.some(({ name }) => name === custom.element);
  const measuredCustom = custom && !isBaseless ? custom : undefined;
  const options = useMemo(
    (): CompareOptions => ({ axis, custom: measuredCustom, ownFormats, hadamard, search }),
    [axis, measuredCustom, ownFormats, hadamard, search],
  );
  const { rows, completeRows, total, remarks, error, isStale } = useTable(input, options);
  const filter = useMemo((): Filter => ({ list, width, row: chosenId }), [list, width, chosenId]);
  const shown = listed(rows, filter);
  const isComplete = remarks !== undefined && !isStale;
  // The chart's axes would jump with every batch, so it waits for the last.
  const charted = useDeferredValue(useMemo(() => listed(completeRows, filter), [completeRows, filter]));
  const chosen = [...rows, ...completeRows].find(({ id }) => id === chosenId) ?? (isComplete ? shown[0] : undefined);
  const [opened, setOpened] = useState<{ readonly id: string }>();
  const open = useCallback((row: string): void => {
    updateView('compare', { row, block: null });
    setOpened({ id: row });
  }, []);
  const widths = [...new Set([4, 6, 8, 16, ...rows.map(({ elementBits }) => elementBits)])].sort((a, b) => a - b);
  const along = axisChoices(shape).find(({ value }) => value === String(axis))?.label ?? `axis ${axis}`;
  return (
    <Based on={joinBases(basis, { facts: [`blocks: ${along}`] })}>
      <div className={styles.sections}>
        <div className={styles.stack}>
          <div className={classNames(styles.spread, styles.ruled)}>
            <Row>
              <Segmented
                label="Formats"
                value={list}
                choices={LISTS}
                onChange={(next) => updateView('compare', { list: next })}
              />
              <Segmented
                label="Element bits"
                value={String(width ?? ALL)}
                choices={[{ value: ALL, label: 'Any' }, ...widths.map(String)]}
                onChange={(next) => updateView('compare', { width: next === ALL ? null : Number(next) })}
              />
              <Select
                label="Blocks along"
                value={String(axis)}
                choices={axisChoices(shape)}
                onChange={(next) => updateView('compare', { axis: parseAxis(next), block: null })}
              />
            </Row>
          </div>
          <div className={styles.spread}>
            <Row>
              <Checkbox
                label="With a Hadamard rotation"
                checked={hadamard}
                onChange={(next) => updateView('compare', { hadamard: next })}
              />
              <Checkbox
                label="With a scale search"
                checked={search}
                onChange={(next) => updateView('compare', { search: next })}
              />
            </Row>
            {!custom && (
              <Button
                small
                onClick={() => updateView('compare', { custom: FIRST_CUSTOM_FORMAT, row: 'custom', block: null })}
              >
                <Plus aria-hidden />
                Custom block format
              </Button>
            )}
          </div>
          {custom && <CustomFormat custom={custom} shape={shape} />}
          {isBaseless && (
            <Callout tone="warning">
              No format is named {custom.element}, so the custom block format is left out. Choose another element.
            </Callout>
          )}
          {error !== undefined && <Callout tone="danger">Nothing could be compared: {error}.</Callout>}
          <div className={styles.stack} hidden={error !== undefined}>
            {remarks?.notes.map((note) => (
              <Callout key={note} tone="neutral">
                {note}
              </Callout>
            ))}
            <Figure
              title="QSNR against bits per value"
              facts={isComplete ? [] : ['not yet measured again for this data and these settings']}
              className={classNames(styles.chartArea, !isComplete && styles.stale)}
            >
              <QsnrChart rows={charted} chosenId={chosen?.id} onOpen={open} />
            </Figure>
            <div className={classNames(isStale && styles.stale)}>
              <FormatTable rows={shown} chosenId={chosen?.id} rivals={rivalsOf(remarks, chosen?.id)} onOpen={open} />
            </div>
            {remarks && chosen && <RankingWarning rows={shown} remarks={remarks} chosen={chosen} />}
            <div className={styles.status} aria-live="polite">
              {isComplete ? (
                <Caption>
                  {shown.length < total && `${shown.length} of `}
                  {total} formats and rules, all saturating. Pick one to see its blocks. Terms: <Term name="MX" />,{' '}
                  <Term name="NVFP4" />, <Term name="FN" />, <Term name="FNUZ" />.
                </Caption>
              ) : (
                <>
                  <progress aria-label="Rows measured" value={isStale ? 0 : rows.length} max={total || 1} />
                  <Caption>Measuring…</Caption>
                </>
              )}
            </div>
          </div>
        </div>
        {chosen && (measuredCustom || chosen.family !== 'custom') && (
          <RowDetail
            opened={opened}
            input={input}
            options={options}
            id={chosen.id}
            block={block}
            onOpenBlock={openBlock}
          />
        )}
      </div>
    </Based>
  );
}
