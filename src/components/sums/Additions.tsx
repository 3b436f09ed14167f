// One addition of a sum model, with its addends bit under bit. It draws what the model reported, and knows no model.
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { ReactNode } from 'react';
import type { AdditionView, ElementQuestion, SumStep } from '../../engine/api';
import { DIRECTIONS, exponentOf, isNegative, powerOfTwo, printApproximate, toNumber } from '../../engine/formats';
import type { Addend } from '../../engine/formats';
import { useQuery } from '../../state/run-hooks';
import type { Run } from '../../state/store';
import { Legend } from '../charts/Legend';
import { printExact } from '../element/print';
import { Figure } from '../export/Figure';
import { Caption, Drawing, IconButton, LinkButton, Row, printCount, useSize } from '../ui';
import styles from './sums.module.css';

const [KEPT, LOST] = ['var(--mantissa)', 'var(--danger)'];
const LABEL_WIDTH = 62;
const MOST_BITS = 64;
const MOST_ROWS = 66;
const HEADING = 14;

interface BitRow {
  readonly label: string;
  readonly value: number;
  /** Bits below this exponent fall off. */
  readonly lastBit?: number;
}

function labelOf({ kind, start, end, every = 1 }: Addend): string {
  if (kind === 'sum') return 'sum';
  return end - start === 1 ? `#${start + 1}` : `#${start + 1}${every > 1 ? `, ${start + 1 + every}…` : `–${end}`}`;
}

/** The exponents of the bits that are set. */
function bitsOf(value: number): number[] {
  const bits = [];
  for (let rest = Math.abs(value); rest > 0 && Number.isFinite(rest); rest -= powerOfTwo(bits.at(-1)!))
    bits.push(exponentOf(rest));
  return bits;
}

function Alignment({ addition: { addends, total, result } }: { readonly addition: AdditionView }): ReactNode {
  const [room, width] = useSize();
  const rows: BitRow[] = [
    ...addends
      .slice(0, MOST_ROWS)
      .map((addend) => ({ label: labelOf(addend), value: toNumber(addend.value), lastBit: addend.lastBit })),
    { label: 'total', value: toNumber(total) },
    { label: 'rounded', value: result },
  ];
  const all = [...rows.flatMap(({ value }) => bitsOf(value)), ...rows.flatMap(({ lastBit }) => lastBit ?? [])];
  const top = Math.max(...all, -1074);
  const bottom = Math.max(Math.min(...all, top), top - MOST_BITS + 1);
  const cell = Math.min(12, (width - LABEL_WIDTH) / (top - bottom + 1));
  const pitch = rows.length > 12 ? 4 : 12;
  const isNamed = (row: number): boolean => pitch > 4 || row === 0 || row >= rows.length - 2;
  const tops = rows.map(
    (_, row) => HEADING + rows.slice(0, row).reduce((y, _other, i) => y + (isNamed(i) ? 12 : pitch), 0),
  );
  const left = (bit: number): number => LABEL_WIDTH + (top - bit) * cell;
  return (
    <div ref={room} className={styles.alignment}>
      {width > 0 && (
        <Drawing width={width} height={tops.at(-1)! + 13} aria-label={`${addends.length} addends, bit under bit`}>
          <text x={LABEL_WIDTH} y={10}>
            2^{top}
          </text>
          <text x={left(bottom - 1)} y={10} textAnchor="end">
            2^{bottom}
          </text>
          {rows.map(({ label, value, lastBit = -Infinity }, row) => {
            const [y, height] = [tops[row]!, isNamed(row) ? 12 : pitch];
            return (
              <g key={row}>
                <title>{`${label}: ${printExact(value)}`}</title>
                {isNamed(row) && (
                  <text x={0} y={y + 9}>
                    {isNegative(value) ? '−' : '+'} {label}
                  </text>
                )}
                {!isNamed(row) && isNegative(value) && (
                  <rect x={LABEL_WIDTH - 9} y={y + 1} width={5} height={1} fill="var(--sign)" />
                )}
                <rect
                  x={LABEL_WIDTH}
                  y={y}
                  width={left(bottom - 1) - LABEL_WIDTH}
                  height={height - 1}
                  fill="var(--surface-sunken)"
                />
                {bitsOf(value)
                  .filter((bit) => bit >= bottom)
                  .map((bit) => (
                    <rect
                      key={bit}
                      x={left(bit)}
                      y={y}
                      width={Math.max(1, cell - 1)}
                      height={height - 1}
                      fill={bit < lastBit ? LOST : KEPT}
                    />
                  ))}
                {lastBit >= bottom && <path d={`M${left(lastBit - 1) - 0.5} ${y}v${height}`} stroke="var(--text)" />}
              </g>
            );
          })}
        </Drawing>
      )}
    </div>
  );
}

interface AdditionsProps {
  readonly run: Run;
  readonly question: ElementQuestion;
  readonly model: NonNullable<SumStep['model']>;
}

export default function Additions({ run, question: { valueId, element }, model }: AdditionsProps): ReactNode {
  const [chosen, choose] = useState<number>();
  const place = Math.min(chosen ?? model.worst, model.additions - 1);
  const { data: addition } = useQuery(run, 'sumAddition', { valueId, element, place });
  if (!addition) return null;
  const { rounding, isPromotion, error, addends } = addition;
  const hasCut = addends.some(({ lastBit }) => lastBit !== undefined);
  return (
    <>
      <Row>
        <span className={styles.stepper}>
          <IconButton small label="Previous addition" disabled={place === 0} onClick={() => choose(place - 1)}>
            <ChevronLeft aria-hidden />
          </IconButton>
          <span aria-live="polite">
            Addition {printCount(addition.place + 1)} of {printCount(model.additions)}
          </span>
          <IconButton
            small
            label="Next addition"
            disabled={place === model.additions - 1}
            onClick={() => choose(place + 1)}
          >
            <ChevronRight aria-hidden />
          </IconButton>
        </span>
        {place === model.worst ? (
          <span className="muted">It loses most.</span>
        ) : (
          <LinkButton onClick={() => choose(undefined)}>The worst</LinkButton>
        )}
      </Row>
      <Figure title={`Addition ${addition.place + 1} of a sum under ${model.sums}`}>
        <Alignment addition={addition} />
        {hasCut && (
          <Legend
            entries={[
              { line: { stroke: KEPT }, label: 'kept' },
              { line: { stroke: LOST }, label: 'right of the cut: falls off' },
            ]}
          />
        )}
        <Caption>
          {isPromotion && 'The running sum moves into the wide total. '}
          {addends.length > MOST_ROWS && `Only the first ${MOST_ROWS} addends are drawn. `}
          {rounding && `The total is rounded ${DIRECTIONS[rounding.mode]} to ${rounding.formatName}. `}
          This addition's error is {printApproximate(error, 3)}.
        </Caption>
      </Figure>
    </>
  );
}
