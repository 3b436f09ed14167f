import { useState } from 'react';
import type { ReactNode } from 'react';
import type { LayerTable } from '../../engine/api';
import { DIGITS_EXAMPLE } from '../../examples';
import { createDocument } from '../../state/document';
import { createLongWork } from '../../state/long-work';
import { cellsIn, planQuestionOf } from '../../state/model';
import { openExample } from '../../state/navigation';
import { useDemonstration, useQuery } from '../../state/run-hooks';
import { updateView, useStore, useView } from '../../state/store';
import type { Run } from '../../state/store';
import { Based } from '../basis/Based';
import { useRunBasis } from '../basis/run-basis';
import { describeRunStatus, isFollowing } from '../shell/run-status';
import { Button, Callout, Page, Row, Segmented, WorkProgress } from '../ui';
import { LayersView } from './LayersView';
import styles from './model.module.css';
import { PlanMenu } from './PlanMenu';
import { Samples } from './Samples';
import { SearchView } from './SearchView';
import { SweepMap } from './SweepMap';
import { SweepView } from './SweepView';

const MODES = [
  { value: 'layers', label: 'Layers' },
  { value: 'sweep', label: 'Sweep' },
  { value: 'search', label: 'Find a plan' },
] as const;

const sentence = (text: string): string => `${text.replace(/^[a-z]/, (first) => first.toUpperCase())}.`;

const demonstrationWork = createLongWork('plans');
const DEMONSTRATION = createDocument(DIGITS_EXAMPLE.document);
const DEMONSTRATED = planQuestionOf(DEMONSTRATION, 'sweep');

function Demonstration({ why }: { readonly why: string }): ReactNode {
  const run = useDemonstration(DIGITS_EXAMPLE);
  const { data: table } = useQuery(run, 'modelLayers', null);
  const state = demonstrationWork.useWork(run && DEMONSTRATED);
  const action = (
    <Button small onClick={() => openExample(DIGITS_EXAMPLE.id)}>
      Open in the editor
    </Button>
  );
  return (
    <Page>
      <Callout action={action}>
        {sentence(why)} This is a sweep of the example “{DIGITS_EXAMPLE.title}”: what is left of its results when one
        layer alone is narrowed.
      </Callout>
      <WorkProgress state={state} work={demonstrationWork} />
      <Based on={{ facts: [`The example “${DIGITS_EXAMPLE.title}”`] }}>
        {table && (
          <SweepMap layers={table.layers} formats={DEMONSTRATION.views.model.formats} cells={cellsIn(state.events)} />
        )}
      </Based>
    </Page>
  );
}

function Model({ run, table }: { readonly run: Run; readonly table: LayerTable }): ReactNode {
  const { mode: wanted } = useView('model');
  const [showsSamples, setShowsSamples] = useState(false);
  const mode = table.refusal === null ? wanted : 'layers';
  const remarks = [...(table.refusal === null ? [] : [table.refusal]), ...table.notes];
  return (
    <div className={styles.panel}>
      <Based on={useRunBasis()}>
        <div className={styles.sections}>
          <div className={styles.spread}>
            {table.refusal === null && (
              <Segmented
                label="Task"
                hideLabel
                value={mode}
                choices={MODES}
                onChange={(next) => updateView('model', { mode: next })}
              />
            )}
            <Row>
              <Button small aria-expanded={showsSamples} onClick={() => setShowsSamples(!showsSamples)}>
                Samples and labels
              </Button>
              <PlanMenu run={run} table={table} />
            </Row>
          </div>
          {showsSamples && <Samples run={run} />}
          {remarks.length > 0 && <Callout tone="neutral">{remarks.map(sentence).join(' ')}</Callout>}
          {mode === 'layers' && <LayersView run={run} table={table} />}
          {mode === 'sweep' && <SweepView run={run} table={table} />}
          {mode === 'search' && <SearchView />}
        </div>
      </Based>
    </div>
  );
}

export default function ModelPanel(): ReactNode {
  const [run, status] = [useStore((state) => state.run), useStore((state) => state.announcedStatus)];
  const { data: table, error } = useQuery(run, 'modelLayers', null);
  if (!run)
    return isFollowing(status) || status.kind === 'running' ? (
      <Page>
        <p className="muted">Running the model…</p>
      </Page>
    ) : (
      <Demonstration why={describeRunStatus(status, run)} />
    );
  if (error !== undefined) return <Callout tone="danger">The layers could not be read: {error}.</Callout>;
  if (!table) return null;
  return table.layers.length > 0 ? <Model run={run} table={table} /> : <Demonstration why={table.refusal!} />;
}
