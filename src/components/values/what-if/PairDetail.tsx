import { use, useMemo } from 'react';
import type { ReactNode } from 'react';
import type { RunRequest, Sides, ValuePair, ValueSummary } from '../../../engine/api';
import { elementCount } from '../../../engine/api/constants';
import { BasisContext } from '../../../state/basis';
import { useView } from '../../../state/store';
import { factsOfRun } from '../../basis/run-basis';
import { printFigure } from '../../charts/figures';
import { scaleFor } from '../../heat';
import { Callout, Caption, Fact, Facts, printCoordinates } from '../../ui';
import { printerFor } from '../printer';
import { shortType } from '../shown';
import { sliceOf } from '../slice';
import { SliceControls } from '../SliceControls';
import { SliceMap } from '../SliceMap';
import { useContrast } from './use-contrast';
import styles from './what-if.module.css';

interface PairProps {
  readonly runs: Sides<RunRequest>;
  readonly pair: ValuePair;
  readonly element: number;
}

const printChange = (value: number): string => printFigure(value, 6);

function ElementFacts({ runs, pair: { pinned, now }, element }: PairProps): ReactNode {
  const subject = now!.value.name + printCoordinates(now!.value.shape, element);
  const { data } = useContrast(runs, 'pairElement', { pinned: pinned?.value.id, now: now!.value.id, element, subject });
  if (!data) return null;
  const { answer, question } = data;
  return (
    <section aria-label="Chosen element in both runs">
      <Facts>
        <Fact label="Element">{question.subject}</Fact>
        <Fact label="Pinned">{answer.pinned ?? '–'}</Fact>
        <Fact label="Now">{answer.now}</Fact>
        <Fact label="Now − pinned">{answer.difference === undefined ? '–' : printChange(answer.difference)}</Fact>
      </Facts>
    </section>
  );
}

function Maps({ runs, pair, element }: PairProps): ReactNode {
  const { colors, axes } = useView('values');
  const basis = use(BasisContext);
  const lineUp = pair.differing !== undefined;
  const present = sliceOf(pair.now!.value, axes, element);
  const ask = (value: ValueSummary, slice = present) => ({
    valueId: value.id,
    plane: slice.plane,
    slice,
    type: shortType(value),
    formatName: value.formatName,
    blockScaled: value.blockScaled,
  });
  const before = pair.pinned?.value;
  const { data, error } = useContrast(runs, 'pairMaps', {
    pinned:
      before && elementCount(before.shape) > 0 ? ask(before, lineUp ? present : sliceOf(before, axes, 0)) : undefined,
    now: ask(pair.now!.value),
  });
  const maps = data?.answer;
  const scale = useMemo(() => maps && scaleFor(maps.extent, colors), [maps, colors]);
  const signed = useMemo(() => maps?.difference && scaleFor(maps.difference.extent, colors, true), [maps, colors]);
  const [printPinned, printNow] = useMemo(
    () =>
      [data?.question.pinned, data?.question.now].map((side) => side && printerFor(side.formatName, side.blockScaled)),
    [data],
  );
  if (error !== undefined) return <Callout tone="danger">The maps could not be drawn: {error}.</Callout>;
  if (!data || !maps?.now || !scale) return null;
  const { pinned, now } = data.question;
  // A saved map names the run that it shows, and the panel's basis is only that of the present one.
  const pinnedFacts = factsOfRun(data.runs.pinned);
  const bothFacts = [`now: ${basis.facts?.join(', ')}`, `pinned: ${pinnedFacts.join(', ')}`];
  const isWide = now.plane.columns > 4 * now.plane.rows;
  const shared = { maxHeight: isWide ? 56 : 150, slice: now.slice, element, offersSpacing: false };
  return (
    <div className={isWide ? styles.stacked : styles.maps}>
      {pinned && maps.pinned && (
        <div>
          <h3>
            Pinned <span className="muted">{pinned.type}</span>
          </h3>
          <BasisContext value={{ ...basis, facts: pinnedFacts }}>
            <SliceMap
              {...shared}
              subject={`pinned ${pinned.valueId}`}
              legendTitle="value"
              grid={maps.pinned}
              print={printPinned!}
              scale={scale}
              slice={pinned.slice}
              element={maps.difference && element}
            />
          </BasisContext>
        </div>
      )}
      <div>
        <h3>
          Now <span className="muted">{now.type}</span>
        </h3>
        <SliceMap
          {...shared}
          subject={now.valueId}
          legendTitle="value"
          grid={maps.now}
          print={printNow!}
          scale={scale}
        />
      </div>
      {maps.difference && signed && (
        <div>
          <h3>Now − pinned</h3>
          <BasisContext value={{ ...basis, facts: bothFacts }}>
            <SliceMap
              {...shared}
              subject={`change of ${now.valueId}`}
              legendTitle="change"
              grid={maps.difference.grid}
              print={printChange}
              scale={signed}
            />
          </BasisContext>
        </div>
      )}
    </div>
  );
}

/** The chosen value in both runs. */
export function PairDetail({ runs, pair, element: wanted }: PairProps): ReactNode {
  const { axes } = useView('values');
  const { value } = pair.now!;
  const count = elementCount(value.shape);
  if (count === 0) return <Caption>This value has no elements.</Caption>;
  // The pair may still be that of the run before, in which the value was smaller.
  const element = wanted < count ? wanted : 0;
  return (
    <>
      {!pair.pinned && <Caption>The pinned run has no value to match {value.name}.</Caption>}
      {pair.pinned && pair.differing === undefined && (
        <Caption>The shapes differ, so the elements are not compared one by one.</Caption>
      )}
      <ElementFacts runs={runs} pair={pair} element={element} />
      <SliceControls slice={sliceOf(value, axes, element)} element={element} />
      {(count > 1 || pair.differing === undefined) && <Maps runs={runs} pair={pair} element={element} />}
    </>
  );
}
