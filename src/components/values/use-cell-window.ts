import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { RefObject } from 'react';
import type { CellWindow, Plane } from '../../engine/api';
import type { Place } from '../heat';

/** Browsers cap the size of an element, so past this a pixel of scrolling stands for more. */
const LONGEST_SCROLL = 4_000_000;

interface Scrolling {
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly window: CellWindow;
  /** How far it scrolls, in pixels. */
  readonly reach: { readonly x: number; readonly y: number };
  readonly onScroll: () => void;
}

/** Scrolls by whole cells, as a spreadsheet does, and brings the selected one into view. */
export function useCellWindow(
  plane: Plane,
  room: { readonly width: number; readonly height: number },
  cell: { readonly width: number; readonly height: number },
  selected: Place,
): Scrolling {
  const scroller = useRef<HTMLDivElement>(null);
  const [scroll, setScroll] = useState({ x: 0, y: 0 });
  const along = (size: number, pixels: number, cellSize: number, scrolled: number) => {
    const shown = Math.min(size, Math.max(1, Math.floor(pixels / cellSize)));
    const hidden = size - shown;
    const step = Math.min(cellSize, LONGEST_SCROLL / hidden);
    const first = Math.min(hidden, Math.max(0, Math.round(scrolled / step)));
    const reveal = (index: number): number =>
      index < first ? index * step : index >= first + shown ? (index - shown + 1) * step : scrolled;
    return { shown, first, reach: hidden * step, reveal };
  };
  const x = along(plane.columns, room.width, cell.width, scroll.x);
  const y = along(plane.rows, room.height, cell.height, scroll.y);

  const reveal = useEffectEvent((row: number, column: number) => {
    const to = { x: x.reveal(column), y: y.reveal(row) };
    scroller.current?.scrollTo(to.x, to.y);
  });
  useEffect(() => reveal(selected.row, selected.column), [selected.row, selected.column, x.shown, y.shown]);

  return {
    scroller,
    window: { row: y.first, column: x.first, rows: y.shown, columns: x.shown },
    reach: { x: x.reach, y: y.reach },
    onScroll: () => setScroll({ x: scroller.current!.scrollLeft, y: scroller.current!.scrollTop }),
  };
}
