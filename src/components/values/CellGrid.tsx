/* oxlint-disable jsx-a11y/prefer-tag-over-role -- the grid's own element must be the one that scrolls */
import { useId, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { findFormat } from '../../engine/formats';
import { useTypeScale } from '../../state/presenting';
import { select } from '../../state/store';
import { placeAfterKey } from '../heat';
import { Callout, classNames, printCount, useSize } from '../ui';
import styles from './cell-grid.module.css';
import { CellText, codeLength } from './CellText';
import type { Notation } from './CellText';
import type { Shown } from './shown';
import { axesOf, elementAt, placeOfElement } from './slice';
import { useCellWindow } from './use-cell-window';
import { useSliceAnswer } from './use-slice-answer';

const ROW_HEIGHT = 24;
const CHARACTER_WIDTH = 7.25;
const SCROLLBAR = 12;

/** A slice as text. Only the cells in view are fetched. */
export function CellGrid({
  run,
  value,
  element,
  slice,
  height,
  notation,
}: Shown & { readonly notation: Notation }): ReactNode {
  const { plane } = slice;
  const id = useId();
  const typeScale = useTypeScale();
  const widthOf = (characters: number): number => Math.ceil((characters * CHARACTER_WIDTH + 14) * typeScale);
  const [frame, width] = useSize();
  const axes = axesOf(slice);
  const headWidth = widthOf(String(plane.rows * (slice.rowAxis === undefined ? plane.columns : 1)).length);
  const [longestText, setLongestText] = useState(6);
  const characters = notation === 'decimal' ? longestText : codeLength(findFormat(value.formatName)!, notation);
  const cell = { width: widthOf(Math.max(characters, String(plane.columns).length + 1)), height: ROW_HEIGHT };
  const room = { width: width - headWidth - SCROLLBAR, height: height - ROW_HEIGHT - SCROLLBAR };
  const selected = placeOfElement(slice, element);
  const { scroller, window, reach, onScroll } = useCellWindow(plane, room, cell, selected);
  const asked = { valueId: value.id, plane, window, slice, notation, formatName: value.formatName, cell };
  const { data, error } = useSliceAnswer(run, 'valueCells', asked);
  // Cells only ever widen, so that scrolling does not make them jitter.
  const longest = Math.max(0, ...(data?.answer.flat().map(({ text }) => text.length) ?? []));
  if (longest > longestText) setLongestText(longest);
  if (error !== undefined) return <Callout tone="danger">The elements could not be read: {error}.</Callout>;

  const onKeyDown = (event: KeyboardEvent): void => {
    const to = placeAfterKey(event.key, selected, plane.rows, plane.columns);
    if (!to) return;
    event.preventDefault();
    select({ element: elementAt(slice, to) });
  };
  const drawn = data?.question ?? asked;
  const format = findFormat(drawn.formatName)!;
  const columns = Array.from({ length: drawn.window.columns }, (_, i) => drawn.window.column + i);
  const edge = (column: number): string | false => column % (drawn.slice.blockWidth ?? NaN) === 0 && styles.blockStart!;
  const hasSelected = data?.answer[selected.row - drawn.window.row]?.[selected.column - drawn.window.column];
  const hiddenAfter = plane.columns - window.column - window.columns;
  const [printRow, printColumn] = [axes.rows?.printTick ?? String, axes.columns.printTick ?? String];

  return (
    <div ref={frame} className={styles.frame}>
      {hiddenAfter > 0 && (
        <span className={styles.more} aria-hidden data-screen-only>
          {printCount(hiddenAfter)} more →
        </span>
      )}
      <div
        ref={scroller}
        className={styles.scroller}
        style={{ height: (window.rows + 1) * ROW_HEIGHT + SCROLLBAR }}
        role="grid"
        aria-label={`Elements of ${value.name}`}
        aria-rowcount={plane.rows + 1}
        aria-colcount={plane.columns + 1}
        aria-activedescendant={hasSelected && id}
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div style={{ width: `calc(100% + ${reach.x}px)`, height: `calc(100% + ${reach.y}px)` }}>
          <div
            className={styles.cells}
            style={{
              gridTemplateColumns: `${headWidth}px repeat(${columns.length}, minmax(0, ${drawn.cell.width * (reach.x > 0 ? 2 : 1)}px))`,
              gridAutoRows: ROW_HEIGHT,
              width: Math.max(width - SCROLLBAR, 0),
            }}
          >
            <div role="row" aria-rowindex={1}>
              <div role="columnheader">
                <span className="visually-hidden">Row</span>
              </div>
              {columns.map((column) => (
                <div key={column} role="columnheader" aria-colindex={column + 2} className={classNames(edge(column))}>
                  {printColumn(column)}
                </div>
              ))}
            </div>
            {data?.answer.map((cells, i) => {
              const row = drawn.window.row + i;
              return (
                <div key={i} role="row" aria-rowindex={row + 2}>
                  <div role="rowheader">{printRow(row)}</div>
                  {cells.map((content, j) => {
                    const column = columns[j]!;
                    const isSelected = row === selected.row && column === selected.column;
                    const reason = content.undefinedReason;
                    return (
                      // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the grid has the focus and the keys
                      <div
                        key={j}
                        id={isSelected ? id : undefined}
                        role="gridcell"
                        aria-colindex={column + 2}
                        aria-selected={isSelected}
                        title={reason === undefined ? content.text : `Undefined: ${reason}`}
                        className={classNames(edge(column), reason !== undefined && styles.undefined)}
                        onClick={() => select({ element: elementAt(drawn.slice, { row, column }) })}
                      >
                        <CellText cell={content} format={format} notation={drawn.notation} />
                      </div>
                    );
                  })}
                </div>
              );
            })}
          </div>
        </div>
      </div>
    </div>
  );
}
