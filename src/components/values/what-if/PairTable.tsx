import { Fragment } from 'react';
import type { ReactNode } from 'react';
import type { MeasuredValue, ValuePair, ValueSummary } from '../../../engine/api';
import { elementCount, isMeasured, summarizeError } from '../../../engine/api/constants';
import { printFigure } from '../../charts/figures';
import { Caption, Table, Term, printCount } from '../../ui';
import { chooseValue } from '../choose-value';
import { shortType } from '../shown';
import styles from './what-if.module.css';

const MOST_ROWS = 200;

/** Values that the change left alone go last. */
const isQuiet = ({ result, differing, pinned, now }: ValuePair): boolean =>
  result === undefined && differing === 0 && pinned?.value.type === now?.value.type;

interface SideProps {
  readonly side: MeasuredValue | undefined;
  /** A shape that both runs share is left out, to leave room for the errors. */
  readonly showsShape: boolean;
}

function SideCells({ side, showsShape }: SideProps): ReactNode {
  if (!side) {
    return (
      <td colSpan={3} className={`muted ${styles.group}`}>
        no such value
      </td>
    );
  }
  const { value, error } = side;
  const hasError = isMeasured(error) && error.differing > 0;
  return (
    <>
      <td className={styles.group} title={value.type}>
        {shortType(showsShape ? value : { ...value, shape: [] })}
      </td>
      <td className={hasError ? 'number' : 'number muted'}>{summarizeError(error)}</td>
      <td className={hasError ? 'number' : 'number muted'}>
        {isMeasured(error) ? (error.unbounded > 0 ? '∞' : printFigure(error.largestError, 3)) : '–'}
      </td>
    </>
  );
}

function printDiffering({ pinned, now, differing }: ValuePair): string {
  if (!pinned || !now) return '–';
  if (differing === undefined) return 'other shape';
  const count = elementCount(now.value.shape);
  return differing === 0 ? 'none' : `${printCount(differing)}/${printCount(count)}`;
}

function PairRow({ pair, chosen }: { readonly pair: ValuePair; readonly chosen: ValueSummary }): ReactNode {
  const { pinned, now, result, differing } = pair;
  const name = [...new Set([pinned?.value.id, now?.value.id])].filter(Boolean).join(' → ');
  const isChosen = now?.value.id === chosen.id;
  return (
    <tr data-selected={isChosen}>
      <th scope="row">
        {now ? (
          <button type="button" aria-pressed={isChosen} onClick={() => chooseValue(now.value, chosen)}>
            <code>{name}</code>
          </button>
        ) : (
          <code>{name}</code>
        )}
        {result !== undefined && <span className="muted"> result {result}</span>}
      </th>
      <td className={differing ? 'number' : 'number muted'}>{printDiffering(pair)}</td>
      <SideCells side={pinned} showsShape={differing === undefined} />
      <SideCells side={now} showsShape={differing === undefined} />
    </tr>
  );
}

export function PairTable({
  pairs,
  chosen,
}: {
  readonly pairs: readonly ValuePair[];
  readonly chosen: ValueSummary;
}): ReactNode {
  const rows = pairs
    .toSorted((a, b) => Number(isQuiet(a)) - Number(isQuiet(b)))
    .filter(({ now }, i) => i < MOST_ROWS || now?.value.id === chosen.id);
  return (
    <div className={styles.pairs}>
      <Table label="Values of both runs" maxHeight="11rem">
        <thead>
          <tr>
            <th scope="col">Value</th>
            <th scope="col" className="number">
              Differing
            </th>
            {['Pinned', 'Now'].map((side) => (
              <Fragment key={side}>
                <th scope="col" className={styles.group}>
                  <strong>{side}</strong>
                </th>
                <th scope="col" className="number">
                  <span className="visually-hidden">{side} </span>
                  <Term name="QSNR" />
                </th>
                <th scope="col" className="number">
                  <span className="visually-hidden">{side} </span>Max error
                </th>
              </Fragment>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((pair, i) => (
            <PairRow key={i} pair={pair} chosen={chosen} />
          ))}
        </tbody>
      </Table>
      {rows.length < pairs.length && (
        <Caption>
          These are the first {MOST_ROWS} of {printCount(pairs.length)} values. Choose any other in the editor.
        </Caption>
      )}
    </div>
  );
}
