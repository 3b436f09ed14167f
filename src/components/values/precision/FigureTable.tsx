import type { ReactNode } from 'react';
import type { ErrorFigures, ValuePrecision } from '../../../engine/api';
import { isMeasured } from '../../../engine/api/constants';
import { printFigure } from '../../charts/figures';
import { Table, Term, printCount } from '../../ui';
import styles from './precision.module.css';

const ROWS = [
  ['total', 'Total'],
  ['own', 'Own'],
  ['inherited', 'Inherited'],
] as const;

const COUNTS = ['overflowed', 'saturated', 'flushed', 'nan'] as const;

function printQsnr({ qsnr, unbounded }: ErrorFigures): string {
  if (qsnr === Infinity) return unbounded > 0 ? '–' : '∞';
  return qsnr === -Infinity ? '-∞' : qsnr.toFixed(1);
}

export function FigureTable({ precision }: { readonly precision: ValuePrecision }): ReactNode {
  return (
    <div className={styles.figures}>
      <Table label={`Error of ${precision.id}`}>
        <thead>
          <tr>
            <th scope="col">Error</th>
            <th scope="col" className="number">
              <Term name="QSNR" />, dB
            </th>
            <th scope="col" className="number">
              Largest
            </th>
            <th scope="col" className="number">
              <Term name="ULP">ULPs</Term>
            </th>
            {COUNTS.map((count) => (
              <th key={count} scope="col" className="number">
                {count === 'nan' ? 'NaN' : <Term name={count}>{count[0]!.toUpperCase() + count.slice(1)}</Term>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ROWS.map(([kind, title]) => {
            const figures = precision[kind];
            return (
              <tr key={kind}>
                <th scope="row">{title}</th>
                {isMeasured(figures) ? (
                  <>
                    <td className="number">{printQsnr(figures)}</td>
                    <td className="number">{figures.unbounded > 0 ? '∞' : printFigure(figures.largestError, 3)}</td>
                    <td className="number">{figures.unbounded > 0 ? '∞' : printFigure(figures.largestUlps, 3)}</td>
                    {COUNTS.map((count) => (
                      <td
                        key={count}
                        className={kind !== 'inherited' && figures[count] > 0 ? 'number' : 'number muted'}
                      >
                        {kind === 'inherited' ? '' : printCount(figures[count])}
                      </td>
                    ))}
                  </>
                ) : (
                  <td colSpan={3 + COUNTS.length} className="muted">
                    not comparable
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </Table>
    </div>
  );
}
