import { useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import type { FactorSummary, LayerSummary, LayerTable } from '../../engine/api';
import type { CompareSource } from '../../workers/compare.worker';
import { describeLayer, describeQuality } from '../../engine/api/constants';
import { cellKey, cellsIn } from '../../state/model';
import { useQuery } from '../../state/run-hooks';
import { updateView, useStore, useView } from '../../state/store';
import type { Run } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { detailClient } from '../../workers/compare-client';
import { Based } from '../basis/Based';
import { printFigure } from '../charts/figures';
import { Plot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import { RowDetail } from '../compare/detail/RowDetail';
import { Figure } from '../export/Figure';
import { Callout, Caption, Page, Section, Segmented, WorkProgress } from '../ui';
import styles from './model.module.css';
import { SweepControls } from './SweepControls';
import { SweepMap } from './SweepMap';
import { basisOfSamples, chooseLayer, sweepWork, useChosenLayer, usePlanQuestion } from './work';

/** A channel is an outlier from this many times the median on. */
const OUTLIER = 4;
const MOST_NAMED = 6;

function Channels({ input, factor }: { readonly input: CompareSource; readonly factor: FactorSummary }): ReactNode {
  const { data } = useAnswer(
    useMemo(() => () => detailClient.ask(input, 'channels', factor.axis), [input, factor.axis]),
  );
  if (!data) return null;
  const largest = [...data];
  const median = data.toSorted()[data.length >> 1]!;
  const outliers = [...largest.keys()]
    .filter((channel) => largest[channel]! > OUTLIER * median && median > 0)
    .sort((a, b) => largest[b]! - largest[a]!);
  const named = outliers
    .slice(0, MOST_NAMED)
    .map((channel) => `${channel} (${printFigure(largest[channel]! / median, 2)}×)`);
  const last = largest.length - 1;
  return (
    <Figure title={`The largest magnitude in each channel of ${factor.name}`}>
      <Caption>
        {outliers.length > 0
          ? `Channels far above the median, which set the scale for their neighbours: ${named.join(', ')}${outliers.length > MOST_NAMED ? ` and ${outliers.length - MOST_NAMED} more` : ''}.`
          : `No channel is over ${OUTLIER} times the median.`}
      </Caption>
      <Plot
        className={styles.channels}
        label="The largest magnitude in each channel along the summed axis"
        x={{
          domain: [-0.5, last + 0.5],
          ticks: rangeAround([0, last], 6).ticks.filter((tick) => Number.isInteger(tick) && tick >= 0 && tick <= last),
          print: String,
          title: `channel, along axis ${factor.axis}`,
        }}
        y={{ ...rangeAround([0, largest.reduce((a, b) => Math.max(a, b))], 3), print: printFigure, title: 'largest' }}
      >
        {({ x, y, bottom }) => (
          <path
            stroke="var(--series-1)"
            strokeWidth={Math.min(24, Math.max(1, 0.7 * (x(1) - x(0))))}
            d={largest.map((magnitude, channel) => `M${x(channel)} ${bottom}V${y(magnitude)}`).join('')}
          />
        )}
      </Plot>
    </Figure>
  );
}

function Operand({
  run,
  factor,
  format,
}: {
  readonly run: Run;
  readonly factor: FactorSummary;
  readonly format: string;
}): ReactNode {
  const {
    valueId,
    axis,
    summed: [first, last],
  } = factor;
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const { data: tensor, error } = useQuery(run, 'wholeValue', valueId === null ? undefined : { valueId });
  const input = useMemo(() => tensor && { tensor }, [tensor]);
  const options = useMemo(
    () => ({ axis, channel: [first, last] as const, ownFormats }),
    [axis, first, last, ownFormats],
  );
  const [block, setBlock] = useState<number | null>(null);
  if (valueId === null || error !== undefined)
    return (
      <Callout tone="neutral">The run does not keep {factor.name}, as for any value in a called function.</Callout>
    );
  return (
    input && (
      <>
        <Channels input={input} factor={factor} />
        <RowDetail
          opened={undefined}
          input={input}
          options={options}
          id={format}
          block={block}
          onOpenBlock={setBlock}
        />
      </>
    )
  );
}

function Cause({
  run,
  layer,
  format,
}: {
  readonly run: Run;
  readonly layer: LayerSummary;
  readonly format: string;
}): ReactNode {
  const { operands, factor: position } = useView('model');
  const factors = layer.factors.filter(({ role }) => operands === 'both' || role === operands);
  const factor = factors[position] ?? factors[0]!;
  return (
    <>
      <Segmented
        label="In this run"
        value={String(factors.indexOf(factor))}
        choices={factors.map(({ role, name }, i) => ({ value: String(i), label: `${name}, ${role}` }))}
        onChange={(next) => updateView('model', { factor: Number(next) })}
      />
      <Operand key={`${layer.layer} ${factor.name} ${format}`} run={run} factor={factor} format={format} />
    </>
  );
}

export function SweepView({ run, table }: { readonly run: Run; readonly table: LayerTable }): ReactNode {
  const { formats, operands, format: opened } = useView('model');
  const state = sweepWork.useWork(usePlanQuestion('sweep'));
  const cells = useMemo(() => cellsIn(state.events), [state.events]);
  const layers = table.layers.filter(
    ({ quantizedAs, factors }) =>
      quantizedAs === null && factors.some(({ role }) => operands === 'both' || role === operands),
  );
  const [layer, format] = [useChosenLayer(layers), formats.find((each) => each === opened) ?? formats[0]];
  const cell = cells.find((each) => each.layer === layer?.layer && each.format === format);
  const open = (picked: LayerSummary, column: string): void => {
    chooseLayer(picked);
    updateView('model', { format: column });
  };
  const [done, total] = [cells[0]?.samples ?? 0, state.events.find((event) => 'samples' in event)?.samples.count ?? 0];
  const basis = basisOfSamples(state.events);
  const partial = done > 0 && done < total ? [`So far the figures are over ${done} of the ${total} samples.`] : [];
  return (
    <>
      <SweepControls />
      <WorkProgress state={state} work={sweepWork} />
      <Based on={{ facts: [...(basis.facts ?? []), `operands: ${operands}`, ...partial], standIns: basis.standIns }}>
        <Page isFlush>
          <SweepMap
            layers={layers}
            formats={formats}
            cells={cells}
            open={cell && cellKey(cell.layer, cell.format)}
            onOpen={open}
          />
          {(partial.length > 0 || !cell) && (
            <Caption>{partial[0] ?? 'A lower figure is more harm. Pick a cell to see its cause.'}</Caption>
          )}
          {layer && cell && (
            <Section title={`${describeLayer(layer)} in ${cell.format}`}>
              <Caption>{describeQuality(cell)}.</Caption>
              <Cause run={run} layer={layer} format={cell.format} />
            </Section>
          )}
        </Page>
      </Based>
    </>
  );
}
