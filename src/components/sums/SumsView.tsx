import type { ReactNode } from 'react';
import type { SumCurves, SumTable } from '../../engine/api';
import { elementCount } from '../../engine/api/constants';
import { INDEX_ORDER, SUM_MODEL_IDS } from '../../engine/formats';
import { useQuery } from '../../state/run-hooks';
import { updateDocument, updateView, useView } from '../../state/store';
import { sumsView } from '../../state/views/sums';
import type { SumsView as View } from '../../state/views/sums';
import { describeDistribution, printFigure } from '../charts/figures';
import { Legend, SeriesKey } from '../charts/Legend';
import { Plot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import { SERIES } from '../charts/series';
import type { SeriesStyle } from '../charts/series';
import { DistributionControls } from '../data/DistributionControls';
import { printExact } from '../element/print';
import { Figure } from '../export/Figure';
import { ProgressNote } from '../shell/ProgressNote';
import {
  Callout,
  Caption,
  LinkButton,
  Page,
  Row,
  Section,
  Segmented,
  Select,
  Table,
  Term,
  plural,
  printCoordinates,
  printCount,
} from '../ui';
import type { Shown } from '../values/shown';
import { EvidenceBadge } from './SumAccounts';
import styles from './sums.module.css';

const COLORS = [...SERIES.map(({ stroke }) => stroke), 'var(--sign)', 'var(--mantissa)', 'var(--scale)', 'var(--text)'];
const DASHES = [undefined, '7 3', '2 3'];
const lineOf = (place: number): SeriesStyle => ({
  stroke: COLORS[place % COLORS.length]!,
  strokeDasharray: DASHES[place % DASHES.length],
});

/** Models with the same errors share a line. */
function distinct({ curves }: SumCurves): { label: string; errors: readonly number[]; line: SeriesStyle }[] {
  const keys = [...new Set(curves.map(({ errors }) => errors.join()))];
  return keys.map((key, place) => {
    const alike = curves.filter(({ errors }) => errors.join() === key);
    return { label: alike.map(({ sums }) => sums).join(', '), errors: alike[0]!.errors, line: lineOf(place) };
  });
}

const isDrawable = (error: number): boolean => error > 0 && Number.isFinite(error);

function ErrorChart({ found, facts }: { readonly found: SumCurves; readonly facts: readonly string[] }): ReactNode {
  const { lengths, types, dotCount } = found;
  const curves = distinct(found);
  const range = rangeAround(
    curves.flatMap(({ errors }) => errors.filter(isDrawable).map(Math.log10)),
    4,
  );
  const xs = lengths.map(Math.log2);
  const spots = xs.map((x, i) => ({
    x,
    tooltip: () => (
      <>
        <b>{plural(lengths[i]!, 'term')}</b>
        {curves.map(({ label, errors, line }) => (
          <SeriesKey key={label} line={line}>
            {label}: {printFigure(errors[i]!, 2)}
          </SeriesKey>
        ))}
      </>
    ),
  }));
  return (
    <Figure title={`Error against the length of a sum, ${types}`} facts={facts}>
      <Plot
        label="Error against the length of the sum"
        className={styles.chart}
        x={{
          domain: [xs[0]! - 0.25, xs.at(-1)! + 0.25],
          ticks: xs.filter((x, i) => Number.isInteger(x) && (xs.length < 8 || i % 2 === 0)),
          print: (x) => printCount(2 ** x),
          title: 'Terms',
        }}
        y={{ ...range, ticks: range.ticks.filter(Number.isInteger), print: (y) => `1e${y}`, title: 'Relative error' }}
        spots={spots}
      >
        {(frame) =>
          curves.map(({ label, errors, line }) => {
            const steps = errors.map((error, i) =>
              isDrawable(error)
                ? `${isDrawable(errors[i - 1] ?? 0) ? 'L' : 'M'}${frame.x(xs[i]!)} ${frame.y(Math.log10(error))}h0.1`
                : '',
            );
            return <path key={label} d={steps.join('')} fill="none" strokeWidth={2} strokeLinecap="round" {...line} />;
          })
        }
      </Plot>
      <Legend entries={curves} />
      <Caption>
        {types}. The root mean square of the errors of {plural(dotCount, 'dot product')}, over that of their exact
        values. A line is left out where it has no error, or is not finite.
      </Caption>
    </Figure>
  );
}

function ChipTable({
  table: { rows, terms, exact },
  label,
  present,
}: {
  readonly table: SumTable;
  readonly label: string;
  readonly present: string;
}): ReactNode {
  return (
    <Section
      title={
        <>
          <code>{label}</code> on every chip
        </>
      }
    >
      <Table label="One sum under each model">
        <thead>
          <tr>
            <th>Sums</th>
            <th className="number">Sum</th>
            <th className="number">
              <Term name="ULP">ULPs</Term> off
            </th>
            <th>Basis</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ sums, total, ulps, evidence, method, fallback }) => (
            <tr key={sums} data-selected={sums === present} title={[fallback, method].join(' ').trim()}>
              <td>
                <LinkButton onClick={() => updateDocument({ sums })}>{sums}</LinkButton>
              </td>
              <td className="number">{printExact(total)}</td>
              <td className="number">{printFigure(ulps, 3)}</td>
              <td>
                <EvidenceBadge evidence={evidence} /> {fallback && <span className="muted">no such instruction</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Caption>
        The exact sum of the {plural(terms, 'product')} is {printExact(exact)}. Click a model to run the program under
        it.
      </Caption>
    </Section>
  );
}

const SOURCES = [
  { value: 'own', label: 'This value' },
  { value: 'drawn', label: 'Distribution' },
];
/** Every model of the table but the exact one, which has only the last rounding. */
const CHARTED = SUM_MODEL_IDS.filter((id) => id !== 'exact');

export default function SumsView({ run, value, element }: Shown): ReactNode {
  const { sums: view } = useView('values');
  const change = (fields: Partial<View>): void => updateView('values', { sums: { ...view, ...fields } });
  const { data: table } = useQuery(
    run,
    'sumOnEveryChip',
    elementCount(value.shape) > 0 ? { valueId: value.id, element } : undefined,
  );
  const isDrawn = view.isDrawn || table === null || elementCount(value.shape) === 0;
  const present = run.request.sums;
  const models = [...new Set([INDEX_ORDER, present, ...CHARTED])];
  const { data: curves, error } = useQuery(run, 'sumCurves', { source: isDrawn ? view : value.id, models });
  return (
    <Page isFlush>
      <Section
        title="Error against length"
        actions={
          table ? (
            <Segmented
              label="Operands"
              hideLabel
              value={isDrawn ? 'drawn' : 'own'}
              choices={SOURCES}
              onChange={(source) => change({ isDrawn: source === 'drawn' })}
            />
          ) : (
            table === null && <Caption>{value.name} is no sum of products.</Caption>
          )
        }
      >
        {isDrawn && (
          <Row>
            <Select
              label="Factors"
              value={view.element}
              choices={sumsView.shape.element.options}
              onChange={(chosen) => change({ element: chosen })}
            />
            <Select
              label="Sum in"
              value={view.accumulator}
              choices={sumsView.shape.accumulator.options}
              onChange={(accumulator) => change({ accumulator })}
            />
            <DistributionControls
              label="Drawn from"
              distribution={view.distribution}
              onChange={(distribution) => change({ distribution })}
            />
          </Row>
        )}
        <ProgressNote job="sumCurves" />
        {error !== undefined && <Callout tone="danger">The sums could not be compared: {error}.</Callout>}
        {curves && (
          <ErrorChart
            found={curves}
            facts={[
              isDrawn
                ? `factors drawn from ${describeDistribution(view.distribution)}`
                : `the operands of ${value.name}`,
            ]}
          />
        )}
      </Section>
      {table && (
        <ChipTable table={table} label={value.name + printCoordinates(value.shape, element)} present={present} />
      )}
    </Page>
  );
}
