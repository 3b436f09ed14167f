import { str as checksumOf } from 'crc-32';
import { useEffect, useMemo } from 'react';
import type { ReactNode } from 'react';
import type { LayerTable, PlanEvent } from '../../engine/api';
import { describeQuality, formatsIn, printBytes, printDecibels, printPercent } from '../../engine/api/constants';
import { recordFigures } from '../../state/recorded';
import { useStore, useView } from '../../state/store';
import { Based } from '../basis/Based';
import { standInsOf } from '../basis/run-basis';
import { printFigure } from '../charts/figures';
import { Callout, Caption, Fact, Facts, Term, WorkProgress, printCount } from '../ui';
import styles from './model.module.css';
import { basisOfSamples, measureWork, usePlanQuestion } from './work';

const sortedJson = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );

function wordsFor(events: readonly PlanEvent[]): string | undefined {
  const [measured, { run }] = [events.find((event) => 'measured' in event)?.measured, useStore.getState()];
  const caveats = [...(basisOfSamples(events).standIns ?? []), ...(run ? standInsOf(run) : [])];
  return measured && [`${describeQuality(measured.quality)}.`, ...caveats].join(' ').slice(0, 2000);
}

/** What the plan does to the results and to the size. The figures are also recorded, for links. */
export function PlanFigures({ table: { size, plannedSize } }: { readonly table: LayerTable }): ReactNode {
  const question = usePlanQuestion('measure');
  const hasPlan = 'plan' in question.task && formatsIn(question.task.plan).length > 0;
  const state = measureWork.useWork(hasPlan ? question : undefined);
  const { recorded } = useView('model');
  const checksum = useMemo(() => checksumOf(sortedJson(question)), [question]);
  useEffect(() => {
    const figures = state.status === 'done' ? wordsFor(measureWork.stateOf(question)?.events ?? []) : undefined;
    if (figures !== undefined) recordFigures({ question: checksum, figures });
  }, [state.status, question, checksum]);
  const quality = state.events.find((event) => 'measured' in event)?.measured.quality;
  return (
    <Based on={basisOfSamples(state.events)}>
      <section className={styles.figures} aria-label="Figures of the plan">
        <Facts>
          <Fact label={`${printCount(size.weights)} weights`}>
            {printBytes(plannedSize.bytes)} {hasPlan && <span className="muted">from {printBytes(size.bytes)}</span>}
          </Fact>
          <Fact label="Bits a weight">{plannedSize.bitsPerWeight.toFixed(2)}</Fact>
          {quality && (
            <>
              <Fact label={<Term name="QSNR" />}>{printDecibels(quality.qsnr)}</Fact>
              <Fact label="Largest error">{printFigure(quality.largestError, 3)}</Fact>
              {quality.agreement !== null && <Fact label="Top-1 agreement">{printPercent(quality.agreement)}</Fact>}
              {quality.accuracy !== null && (
                <Fact label="Accuracy">
                  {printPercent(quality.accuracy)}{' '}
                  <span className="muted">from {printPercent(quality.baseAccuracy!)}</span>
                </Fact>
              )}
            </>
          )}
        </Facts>
        {!hasPlan && <Caption>Choose a format to see what it does to the results.</Caption>}
        <WorkProgress state={state} work={measureWork} />
        {hasPlan && !quality && state.status !== 'working' && recorded?.question === checksum && (
          <Callout tone="neutral">
            <b>Recorded with this document, and not computed here:</b> {recorded.figures}
          </Callout>
        )}
      </section>
    </Based>
  );
}
