import { useState } from 'react';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { updateView, useView } from '../../state/store';
import { takeCheckpoint } from '../checkpoint/files';
import { WholeCheckpoint } from '../checkpoint/WholeCheckpoint';
import { FileDrop } from '../data/FileDrop';
import { pickerAt } from '../data/pickers';
import { Button, Callout, Page, Row, Segmented, classNames } from '../ui';
import styles from './compare.module.css';
import { DataSource } from './DataSource';
import { GemmDiagnosis } from './diagnosis/GemmDiagnosis';
import { KernelDiagnosis } from './diagnosis/KernelDiagnosis';
import { FormatComparison } from './FormatComparison';
import { CAST_SLOTS, SLOT_LABELS } from './slots';
import type { Slot } from './slots';
import { useCompareInput } from './use-compare-input';

const MODES = [
  { value: 'formats', label: 'Compare formats' },
  { value: 'checkpoint', label: 'Whole checkpoint' },
  { value: 'diagnosis', label: 'Diagnose a kernel' },
  { value: 'gemm', label: 'Diagnose a GEMM' },
] as const;

const SOURCES = [
  { value: 'distribution', label: 'Distribution' },
  { value: 'value', label: 'Program value' },
  { value: 'data', label: 'Paste or file' },
] as const;

const DESTINATIONS: Readonly<Record<Slot, string>> = {
  ...SLOT_LABELS,
  data: 'The inputs',
  output: 'The output',
  scales: 'The scales',
  product: 'The output',
};

function bring(slot: Slot, file: File): void {
  // The picker must be on screen first, to say where its data goes.
  if (slot === 'data') flushSync(() => updateView('compare', { source: 'data' }));
  pickerAt(SLOT_LABELS[slot]).takeFile(file);
}

/** A diagnosis has several boxes, and a file that missed them all must not replace what one of them holds. */
function StrayFile({ file, onDone }: { readonly file: File; readonly onDone: () => void }): ReactNode {
  const { kernel, mode } = useView('compare');
  const slots: readonly Slot[] =
    mode === 'gemm' ? ['a', 'b', 'product'] : CAST_SLOTS.slice(0, kernel.kind === 'cast' ? 2 : 3);
  return (
    <div role="alert" ref={reveal}>
      <Callout>
        <Row>
          <span className={styles.origin}>What does {file.name} hold?</span>
          {slots.map((slot) => (
            <Button
              key={slot}
              small
              onClick={() => {
                bring(slot, file);
                onDone();
              }}
            >
              {DESTINATIONS[slot]}
            </Button>
          ))}
          <Button small variant="quiet" onClick={onDone}>
            Cancel
          </Button>
        </Row>
      </Callout>
    </div>
  );
}

const reveal = (element: HTMLElement | null): void => {
  element?.scrollIntoView({ block: 'nearest' });
};

export default function ComparePanel(): ReactNode {
  const { mode, source } = useView('compare');
  const chosen = useCompareInput();
  const [stray, setStray] = useState<File>();
  const hasOwnData = mode === 'gemm' || mode === 'checkpoint';
  const onFile = (file: File, ...others: File[]): void => {
    if (mode === 'checkpoint' || (mode === 'formats' && others.length > 0))
      void takeCheckpoint('files', [file, ...others]);
    else if (mode === 'formats') bring('data', file);
    else setStray(file);
  };
  return (
    <FileDrop className={styles.panel} onFile={onFile}>
      <Page>
        <div className={styles.stack}>
          <div className={classNames(styles.spread, styles.reversed)}>
            {hasOwnData ? (
              <span />
            ) : (
              <Segmented
                label={mode === 'formats' ? 'Data' : 'Inputs'}
                value={source}
                choices={SOURCES}
                onChange={(next) => updateView('compare', { source: next, block: null })}
              />
            )}
            <Segmented
              label="Task"
              hideLabel
              value={mode}
              choices={MODES}
              onChange={(next) => updateView('compare', { mode: next })}
            />
          </div>
          {stray && (mode === 'diagnosis' || mode === 'gemm') && (
            <StrayFile file={stray} onDone={() => setStray(undefined)} />
          )}
          {!hasOwnData && <DataSource />}
        </div>
        {chosen && mode === 'formats' && <FormatComparison {...chosen} />}
        {chosen && mode === 'diagnosis' && <KernelDiagnosis {...chosen} />}
        {mode === 'checkpoint' && <WholeCheckpoint />}
        {mode === 'gemm' && <GemmDiagnosis />}
      </Page>
    </FileDrop>
  );
}
