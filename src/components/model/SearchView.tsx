import type { ReactNode } from 'react';
import type { FoundPlan, PlanPoint, QualityBound } from '../../engine/api';
import {
  describePlan,
  describeQuality,
  describeSize,
  printBytes,
  printDecibels,
  printPercent,
} from '../../engine/api/constants';
import { updateView, useView } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import { Based } from '../basis/Based';
import chartStyles from '../charts/charts.module.css';
import { Plot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import { Figure } from '../export/Figure';
import { Button, Callout, Caption, NumberField, Page, Row, Select, Table, WorkProgress } from '../ui';
import styles from './model.module.css';
import { SweepControls } from './SweepControls';
import { basisOfSamples, searchWork, usePlanQuestion } from './work';

const FIGURES = {
  qsnr: { label: 'QSNR, dB', unit: 1, usual: 20, print: printDecibels },
  agreement: { label: 'top-1 agreement, %', unit: 100, usual: 0.99, print: printPercent },
};

const apply = ({ plan }: PlanPoint): void => changeUndoably({ plan }, `Applied the plan: ${describePlan(plan)}.`);

function BoundControls({ bound: { figure, least } }: { readonly bound: QualityBound }): ReactNode {
  const { unit } = FIGURES[figure];
  return (
    <Row>
      <Select
        label="Keep the"
        value={figure}
        choices={(['qsnr', 'agreement'] as const).map((value) => ({ value, label: FIGURES[value].label }))}
        onChange={(next) => updateView('model', { bound: { figure: next, least: FIGURES[next].usual } })}
      />
      <NumberField
        key={figure}
        label="at least"
        width={4}
        min={0}
        max={unit === 1 ? 300 : unit}
        value={Number((least * unit).toPrecision(10))}
        onChange={(next) => updateView('model', { bound: { figure, least: next / unit } })}
      />
    </Row>
  );
}

const Mark = ({ isUniform }: Pick<PlanPoint, 'isUniform'>): ReactNode =>
  isUniform ? <path d="M-4-4h8v8h-8z" fill="var(--series-2)" /> : <circle r={3.5} fill="var(--series-1)" />;

interface PointsProps {
  readonly points: readonly PlanPoint[];
  readonly found: FoundPlan | undefined;
  readonly bound: QualityBound;
}

function PlanChart({ points, found, bound }: PointsProps): ReactNode {
  const { label, unit, print } = FIGURES[bound.figure];
  const heightOf = ({ quality }: PlanPoint): number => unit * quality[bound.figure]!;
  // The model as it is would squeeze the others into a corner.
  const drawn = points.filter(({ quality }) => Number.isFinite(quality.qsnr));
  const bitsOf = ({ size }: PlanPoint): number => size.bitsPerWeight;
  const spots = drawn.map((point) => ({
    x: bitsOf(point),
    y: heightOf(point),
    pick: () => apply(point),
    tooltip: () => (
      <>
        <strong>{describePlan(point.plan)}</strong>
        {print(point.quality[bound.figure]!)} at {printBytes(point.size.bytes)}. Click to apply.
      </>
    ),
  }));
  return (
    <Figure title="Size against quality, for each plan that was run">
      <ul className={chartStyles.legend} aria-label="Legend">
        {[true, false].map((isUniform) => (
          <li key={String(isUniform)} className={chartStyles.key}>
            <svg width="10" height="10" viewBox="-5 -5 10 10" aria-hidden>
              <Mark isUniform={isUniform} />
            </svg>
            {isUniform ? 'One format for all layers' : 'Mixed'}
          </li>
        ))}
        <li className="muted">Ringed: the plan found. Dashed: the bound.</li>
      </ul>
      <Plot
        className={styles.chart}
        label="Size against quality; the table has the best of these plans"
        x={{ ...rangeAround(drawn.map(bitsOf), 6), print: String, title: 'bits a weight' }}
        y={{ ...rangeAround([bound.least * unit, ...drawn.map(heightOf)], 4), print: String, title: label }}
        spots={spots}
      >
        {({ x, y, left, right }) => (
          <>
            <path d={`M${left} ${y(bound.least * unit)}H${right}`} stroke="var(--text-muted)" strokeDasharray="4 3" />
            {drawn.map((point, i) => (
              <g key={i} transform={`translate(${x(bitsOf(point))} ${y(heightOf(point))})`}>
                <Mark isUniform={point.isUniform} />
                {point.isUniform && (
                  <text y={17} textAnchor="middle" fill="var(--text-muted)">
                    {point.plan.weights ?? point.plan.activations}
                  </text>
                )}
                {found && point.size.bytes === found.size.bytes && point.quality.qsnr === found.quality.qsnr && (
                  <circle r={7.5} fill="none" stroke="var(--text)" />
                )}
              </g>
            ))}
          </>
        )}
      </Plot>
    </Figure>
  );
}

/** The uniform plans, and each that is better than all smaller ones. */
function PlanTable({ points, bound: { figure } }: PointsProps): ReactNode {
  const listed = points.filter(
    (point, i) =>
      point.isUniform || points.slice(0, i).every(({ quality }) => quality[figure]! < point.quality[figure]!),
  );
  return (
    <Table label="Plans" maxHeight="16rem">
      <thead>
        <tr>
          <th scope="col">Plan</th>
          {['Size', 'Bits', 'QSNR', 'Agreement', 'Bound', 'Use'].map((title) => (
            <th key={title} scope="col" className="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {listed.map((point, i) => (
          <tr key={i}>
            <th scope="row">{describePlan(point.plan)}</th>
            <td className="number">{printBytes(point.size.bytes)}</td>
            <td className="number">{point.size.bitsPerWeight.toFixed(2)}</td>
            <td className="number">{printDecibels(point.quality.qsnr)}</td>
            <td className="number">
              {point.quality.agreement === null ? 'none' : printPercent(point.quality.agreement)}
            </td>
            <td className="number">{point.meets ? 'met' : 'missed'}</td>
            <td className="number">
              <Button small variant="quiet" onClick={() => apply(point)}>
                Apply
              </Button>
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Finding({ found }: { readonly found: FoundPlan }): ReactNode {
  const { plan, size, quality, check } = found;
  const action = (
    <Button small variant="primary" onClick={() => apply(found)}>
      Apply
    </Button>
  );
  return (
    <section aria-label="Plan found">
      <Callout tone={check?.meets ? 'success' : 'warning'} action={action}>
        <b>
          The smallest plan found takes {describeSize(size)}: {describePlan(plan)}.
        </b>{' '}
        {check
          ? `On samples that the search did not use it ${check.meets ? 'meets' : 'misses'} the bound: ${describeQuality(check.quality)}.`
          : `There is no further sample to check it on: ${describeQuality(quality)}.`}
      </Callout>
    </section>
  );
}

export function SearchView(): ReactNode {
  const { bound } = useView('model');
  const state = searchWork.useWork(usePlanQuestion('search'));
  // Those of an earlier question may lack the figure that is bounded now.
  const points = state.events
    .flatMap((event) => ('point' in event && event.point.quality[bound.figure] !== null ? event.point : []))
    .sort((a, b) => a.size.bytes - b.size.bytes);
  const found = state.events.find((event) => 'found' in event)?.found;
  return (
    <>
      <SweepControls>
        <BoundControls bound={bound} />
      </SweepControls>
      <WorkProgress state={state} work={searchWork} />
      <Based on={basisOfSamples(state.events)}>
        {points.length > 0 && (
          <Page isFlush>
            {found && <Finding found={found} />}
            <PlanChart points={points} found={found} bound={bound} />
            <PlanTable points={points} found={found} bound={bound} />
            <Caption>
              Each of the {points.length} plans was run, on {points[0]!.quality.samples} of the samples. A smaller plan
              that meets the bound may exist.
            </Caption>
          </Page>
        )}
      </Based>
    </>
  );
}
