import { useEffect, useRef } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { MX_BLOCK_SIZE, clamp, printHex } from '../../engine/formats';
import { useTypeScale } from '../../state/presenting';
import { BitString } from '../bits/BitString';
import { printFigure } from '../charts/figures';
import { placeAfterKey } from '../heat';
import { scrollWithin, useSize } from '../ui';
import type { BlockProps } from './BlockFigure';
import styles from './blocks.module.css';
import { LossMark } from './LossMark';

const TABLE_WIDTH = 250;
/** Longer codes are shown in hex. */
const MOST_BITS_SHOWN = 4;

/** A number with an exponent gives up a digit for it. */
const printShort = (x: number): string => printFigure(x, printFigure(x).includes('e') ? 3 : 4);

/** A block's elements in figures, in as many tables side by side as fit. */
export function BlockTable({ format, contents: { elements }, selected, onPick }: BlockProps): ReactNode {
  const [frame, width, height] = useSize();
  const typeScale = useTypeScale();
  const buttons = useRef<(HTMLButtonElement | null)[]>([]);
  const parts = clamp(Math.floor(width / typeScale / TABLE_WIDTH), 1, 4);
  const length = Math.ceil(MX_BLOCK_SIZE / parts);
  const hasOriginals = elements[0]!.original !== undefined;
  useEffect(() => {
    const button = buttons.current[selected ?? 0];
    if (button) scrollWithin(button.closest('section')!, button);
  }, [selected, parts, height]);
  const onKeyDown = (event: KeyboardEvent, from: number): void => {
    const to = placeAfterKey(event.key, { row: from % length, column: Math.floor(from / length) }, length, parts);
    if (!to) return;
    event.preventDefault();
    const place = Math.min(to.column * length + to.row, MX_BLOCK_SIZE - 1);
    buttons.current[place]?.focus();
    onPick(place);
  };

  const row = (place: number): ReactNode => {
    const { code, unscaled, value, original, loss, isUndefined } = elements[place]!;
    return (
      <tr key={place} data-selected={place === selected} data-loss={loss} onClick={() => onPick(place)}>
        <th scope="row">
          <button
            ref={(button) => void (buttons.current[place] = button)}
            type="button"
            tabIndex={place === (selected ?? 0) ? 0 : -1}
            aria-label={`Element ${place}`}
            aria-pressed={place === selected}
            onKeyDown={(event) => onKeyDown(event, place)}
          >
            {place}
          </button>
        </th>
        {original !== undefined && <td>{printShort(original)}</td>}
        <td>{format.bits > MOST_BITS_SHOWN ? printHex(format, code) : <BitString format={format} code={code} />}</td>
        {original === undefined && <td>{printFigure(unscaled, 7)}</td>}
        <td>
          {loss && <LossMark loss={loss} />}
          {hasOriginals ? printShort(value) : printFigure(value, 7)}
          {isUndefined && <abbr title="undefined">?</abbr>}
          {loss && <span className="visually-hidden"> {loss}</span>}
        </td>
        {original !== undefined && <td>{printFigure(value - original, 2)}</td>}
      </tr>
    );
  };
  const headings = hasOriginals ? ['#', 'original', 'code', 'value', 'error'] : ['#', 'code', 'unscaled', 'value'];
  return (
    <section ref={frame} className={styles.tables} aria-label="Elements of the block">
      {Array.from({ length: parts }, (_, part) => {
        const places = Array.from({ length }, (__, k) => part * length + k).filter((place) => place < MX_BLOCK_SIZE);
        return (
          <table key={part} aria-label={`Elements ${places[0]} to ${places.at(-1)}`}>
            <thead>
              <tr>
                {headings.map((heading) => (
                  <th key={heading} scope="col">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>{places.map(row)}</tbody>
          </table>
        );
      })}
    </section>
  );
}
