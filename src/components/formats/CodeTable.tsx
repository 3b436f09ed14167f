import { useEffect, useRef } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import {
  classify,
  decode,
  fieldsOf,
  printApproximate,
  printHex,
  printStored,
  tellingDigits,
} from '../../engine/formats';
import type { Format } from '../../engine/formats';
import { Figure } from '../export/Figure';
import { Caption, Table, scrollWithin } from '../ui';
import styles from './formats.module.css';
import { showCode } from './subject';
import type { Subject } from './subject';

const FULL_TABLE_BITS = 8;
const EXCERPT_CODES = 32;
const CELL_CHARACTERS = 10;

const countFrom = (first: bigint, count: number, stride = 1): bigint[] =>
  Array.from({ length: count }, (_, place) => first + BigInt(place * stride));

const kindOf = (format: Format, code: bigint): string | undefined =>
  format.kind === 'float' ? classify(format, fieldsOf(format, code)) : undefined;

/** Short enough for eight columns. */
function printNarrow(format: Format, code: bigint): string {
  const text = printStored(format, code);
  if (text.length <= CELL_CHARACTERS) return text;
  return printApproximate(decode(format, code), Math.max(3, tellingDigits(format)));
}

/** The value of every code of a narrow format, or of the codes around the present one. */
export function CodeTable({ subject: { format, code } }: { readonly subject: Subject }): ReactNode {
  const isFull = format.bits <= FULL_TABLE_BITS;
  const count = isFull ? 1 << format.bits : EXCERPT_CODES;
  const columns = Math.min(count, isFull ? 8 : 4);
  const first = code - (code % BigInt(count));
  const hasSubnormals = countFrom(first, count).some((each) => kindOf(format, each) === 'subnormal');

  const frame = useRef<HTMLDivElement>(null);
  const followsKeys = useRef(false);
  useEffect(() => {
    const chosen = frame.current?.querySelector<HTMLElement>(`[value="${code}"]`);
    const scroller = chosen?.closest('section');
    if (!chosen || !scroller) return;
    scrollWithin(scroller, chosen);
    if (followsKeys.current) chosen.focus();
    followsKeys.current = false;
  }, [code, count]);

  const move = (event: KeyboardEvent): void => {
    const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (offset === undefined) return;
    event.preventDefault();
    const next = code + BigInt(offset);
    if (next !== BigInt.asUintN(format.bits, next)) return;
    followsKeys.current = true;
    showCode(format, next);
  };

  return (
    <div ref={frame}>
      <Figure title={`Codes of ${format.name}`} className={styles.codes}>
        <Caption>
          {isFull
            ? `All ${count} codes of ${format.name}.`
            : `${count} of the 2^${format.bits} codes of ${format.name}.`}{' '}
          A cell's code is its row plus its column.{' '}
          {hasSubnormals && (
            <>
              <i className={styles.subnormalKey}>Italics</i> are subnormals.
            </>
          )}
        </Caption>
        <Table label={`Codes of ${format.name}`} maxHeight="max(14rem, 100vh - 28.5rem)">
          <thead>
            <tr>
              <th scope="col">Code</th>
              {countFrom(0n, columns).map((offset) => (
                <th key={offset} scope="col" className="number">
                  +{offset}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {countFrom(first, count / columns, columns).map((start) => (
              <tr key={start}>
                <th scope="row">
                  <code>{printHex(format, start)}</code>
                </th>
                {countFrom(start, columns).map((each) => (
                  <td key={each} className="number">
                    <button
                      type="button"
                      value={String(each)}
                      title={`${printHex(format, each)}: ${printStored(format, each)}`}
                      tabIndex={each === code ? 0 : -1}
                      aria-pressed={each === code}
                      data-kind={kindOf(format, each)}
                      onClick={() => showCode(format, each)}
                      onKeyDown={move}
                    >
                      {isFull ? printNarrow(format, each) : printStored(format, each)}
                    </button>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
      </Figure>
    </div>
  );
}
