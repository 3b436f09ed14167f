import { useCallback } from 'react';
import type { ReactNode } from 'react';
import type { ScalingAnswer, ScalingQuestion, ScalingTypeNames } from '../../engine/api';
import { SCALE_READINGS } from '../../engine/api/constants';
import { E8M0 } from '../../engine/formats';
import { openProgram } from '../../state/navigation';
import { notify, updateView, useStore, useView } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { useByContent } from '../../state/use-by-content';
import { scalingWorker } from '../../workers/scaling-client';
import { describeDistribution, printFigure } from '../charts/figures';
import { Legend } from '../charts/Legend';
import { Figure } from '../export/Figure';
import { Button, Callout, Caption, Page, Section, Segmented, Term } from '../ui';
import { Expansions } from './Expansions';
import { READINGS } from './readings';
import styles from './scaling.module.css';
import { ScalingChart } from './ScalingChart';
import { RoundingControl, SweepControls, TypeControls } from './ScalingControls';
import { FactorTable, RoundTripTable } from './ScalingTables';
import { useFollowedOp } from './use-followed-op';
import type { FollowedOp } from './use-followed-op';

const MEASURES = [
  { value: 'factor', label: 'As a factor' },
  { value: 'error', label: 'Relative error' },
] as const;

const LEGEND = SCALE_READINGS.map((reading) => ({
  line: READINGS[reading].line,
  label: `${reading} (${READINGS[reading].who})`,
}));

function openCase(question: ScalingQuestion, scale: number): void {
  scalingWorker
    .call((remote) => remote.scalingSource(question, scale))
    .then((source) => openProgram({ source }))
    .catch((error: Error) => notify(`The case could not be opened: ${error.message}`));
}

const titleOf = ({ types: { direction, wide, narrow, scale } }: ScalingQuestion): string =>
  `Error of scaling_${direction} under each reading (${wide}, ${narrow}, ${scale} scale)`;

const factsOf = ({ question: { types, input: data }, input }: ScalingAnswer): string[] => [
  input === undefined ? `input ${describeDistribution(data)}` : `input ${printFigure(input, 7)}`,
  ...(types.direction === 'truncf' ? [`rounding ${types.rounding}`] : []),
];

function Origin({
  op,
  isFollowing,
}: {
  readonly op: FollowedOp | undefined;
  readonly isFollowing: boolean;
}): ReactNode {
  const hasRun = useStore(({ run }) => run !== undefined);
  if (!op)
    return (
      <>
        {hasRun ? 'Your function has no scaling op' : 'No function has run'}, so this is a demonstration. Click the
        chart to open a case in the editor.
      </>
    );
  const place = (
    <>
      <code>{op.value.name}</code> on line {op.value.range.start.line}
    </>
  );
  if (isFollowing)
    return <>Types of {place}, on the data chosen below. Click the chart to open a case in the editor.</>;
  return (
    <Button small onClick={() => updateView('scaling', { overriddenOp: null })}>
      Follow {place}
    </Button>
  );
}

/** Why the chart shows less than one would expect, if it does. */
function remarkOn({ curve, question }: ScalingAnswer): string | undefined {
  if (curve.length === 0) return `${question.types.scale} holds no scale in this range.`;
  if (curve.some(({ readings }) => SCALE_READINGS.some((reading) => !Number.isFinite(readings[reading].factor)))) {
    return 'A line breaks off where the result overflows to infinity or NaN, or the input is zero.';
  }
  return question.types.scale === E8M0.name
    ? `An ${E8M0.name} scale is always a power of two, so the readings agree. Choose another scale type to see them part.`
    : undefined;
}

export default function ScalingPanel(): ReactNode {
  const view = useView('scaling');
  const op = useFollowedOp();
  const isFollowing = op !== undefined && op.key !== view.overriddenOp;
  const types = isFollowing ? op.types : view.types;
  const setTypes = (change: Partial<ScalingTypeNames>): void =>
    updateView('scaling', { types: { ...types, ...change }, overriddenOp: op?.key ?? null });

  const { input, from, to, typedScale, measure } = view;
  const question = useByContent<ScalingQuestion>({ types, input, from, to: Math.max(to, from + 1), typedScale });
  const ask = useCallback(() => scalingWorker.call((remote) => remote.measureScaling(question)), [question]);
  const { data: answer, error } = useAnswer(ask);
  const remark = answer && remarkOn(answer);

  return (
    <Page>
      <TypeControls types={types} onChange={setTypes} />
      {error !== undefined && <Callout tone="warning">{error}</Callout>}
      {!answer && error === undefined && <Caption>Loading…</Caption>}
      {answer && (
        <Section
          title={
            <>
              Error of scaling_{answer.question.types.direction} by <Term name="reading" />
            </>
          }
          actions={
            <>
              <RoundingControl types={types} onChange={setTypes} />
              <Segmented
                label="Measure"
                hideLabel
                value={measure}
                choices={MEASURES}
                onChange={(chosen) => updateView('scaling', { measure: chosen })}
              />
            </>
          }
        >
          <Figure title={titleOf(answer.question)} facts={factsOf(answer)}>
            <Legend entries={LEGEND} />
            {remark && <Callout tone="neutral">{remark}</Callout>}
            <ScalingChart answer={answer} measure={measure} onPick={openCase} />
          </Figure>
          <Caption>
            <Origin op={op} isFollowing={isFollowing} />
          </Caption>
        </Section>
      )}
      <SweepControls />
      {answer && (
        <div className={styles.pairs}>
          <FactorTable answer={answer} onOpen={(scale) => openCase(answer.question, scale)} />
          <RoundTripTable answer={answer} />
          <Expansions expansions={answer.expansions} />
        </div>
      )}
    </Page>
  );
}
