import { Suspense, lazy, use, useMemo } from 'react';
import type { ReactNode } from 'react';
import type { ValueSummary } from '../../engine/api';
import { elementCount } from '../../engine/api/constants';
import { BasisContext } from '../../state/basis';
import { updateView, useView } from '../../state/store';
import type { Run } from '../../state/store';
import type { ValuesView } from '../../state/views/values';
import { basisOfValue, describeDependence } from '../basis/run-basis';
import { Callout, Caption, Row, Segmented, Term, useSize } from '../ui';
import type { Choice } from '../ui';
import { Bits, Numbers } from './Elements';
import { ReadingNote } from './ReadingNote';
import { shortType } from './shown';
import type { Shown } from './shown';
import { SingleValue } from './SingleValue';
import { sliceOf } from './slice';
import { SliceControls } from './SliceControls';
import { TakeAway } from './TakeAway';
import { ValueMap } from './ValueMap';
import styles from './values.module.css';

const PrecisionView = lazy(() => import('./precision/PrecisionView'));
const SumsView = lazy(() => import('../sums/SumsView'));
const WhatIfView = lazy(() => import('./what-if/WhatIfView'));

type Mode = ValuesView['mode'];

const MODES: readonly Choice<Mode>[] = [
  { value: 'map', label: 'Map' },
  { value: 'numbers', label: 'Numbers' },
  { value: 'bits', label: 'Bits' },
  { value: 'precision', label: 'Precision' },
  { value: 'what-if', label: 'What if?' },
];

function Body({ mode, ...shown }: Shown & { readonly mode: Mode }): ReactNode {
  if (mode === 'precision' || mode === 'what-if' || mode === 'sums') {
    const View = { precision: PrecisionView, 'what-if': WhatIfView, sums: SumsView }[mode];
    return (
      <Suspense>
        <View {...shown} />
      </Suspense>
    );
  }
  const count = elementCount(shown.value.shape);
  if (count === 0) return <Caption>This value has no elements.</Caption>;
  if (count === 1) return <SingleValue {...shown} />;
  if (mode === 'numbers') return <Numbers {...shown} />;
  return mode === 'bits' ? <Bits {...shown} /> : <ValueMap {...shown} />;
}

interface ValueDetailProps {
  readonly run: Run;
  readonly value: ValueSummary;
  readonly element: number;
}

export function ValueDetail({ run, value, element }: ValueDetailProps): ReactNode {
  const { mode, axes } = useView('values');
  const [room, , height] = useSize();
  const slice = sliceOf(value, axes, element);
  const ofRun = use(BasisContext);
  const ofValue = useMemo(() => basisOfValue(ofRun, run, value), [ofRun, run, value]);
  const showsOthers = mode === 'precision' || mode === 'what-if';
  return (
    <section className={styles.detail} aria-label="Chosen value">
      <div className={styles.header}>
        <div className={styles.heading}>
          <h2>
            <code>{value.name}</code>
          </h2>
          <p title={value.type}>{shortType(value)}</p>
        </div>
        <Row>
          <Segmented
            label="Show"
            hideLabel
            value={mode}
            choices={
              run.report.sums.length > 0 || mode === 'sums' ? [...MODES, { value: 'sums', label: 'Sums' }] : MODES
            }
            onChange={(chosen) => updateView('values', { mode: chosen })}
          />
          <BasisContext value={ofValue}>
            <TakeAway run={run} value={value} />
          </BasisContext>
        </Row>
      </div>
      {value.undefinedReasons.length > 0 && (
        <Callout tone="warning">
          <Term name="undefined">Undefined</Term> elements: {value.undefinedReasons.slice(0, 2).join('. Elsewhere, ')}
          {value.undefinedReasons.length > 2 && '. There are more reasons'}.
        </Callout>
      )}
      {value.dependsOn.length > 0 && <Caption>{describeDependence(value)}</Caption>}
      {mode !== 'what-if' && <ReadingNote run={run} valueId={value.id} />}
      {!showsOthers && mode !== 'sums' && <SliceControls slice={slice} element={element} />}
      <div className={styles.body}>
        <div ref={room} className={styles.room} />
        <div className={styles.content}>
          <BasisContext value={showsOthers ? ofRun : ofValue}>
            <Body mode={mode} run={run} value={value} element={element} slice={slice} height={height - 12} />
          </BasisContext>
        </div>
      </div>
    </section>
  );
}
