import { useState } from 'react';
import type { ReactNode } from 'react';
import { updateView, useView } from '../../state/store';
import { FileDrop } from '../data/FileDrop';
import { Page, Segmented, classNames } from '../ui';
import styles from './compare.module.css';
import { DataSource } from './DataSource';
import { KernelDiagnosis } from './diagnosis/KernelDiagnosis';
import { FormatComparison } from './FormatComparison';
import { useCompareInput } from './use-compare-input';

const MODES = [
  { value: 'formats', label: 'Compare formats' },
  { value: 'diagnosis', label: 'Diagnose a kernel' },
] as const;

const SOURCES = [
  { value: 'distribution', label: 'Distribution' },
  { value: 'value', label: 'Program value' },
  { value: 'data', label: 'Paste or file' },
] as const;

export default function ComparePanel(): ReactNode {
  const { mode, source } = useView('compare');
  const { input, shape, isStandIn } = useCompareInput();
  const [file, setFile] = useState<File>();
  const takeFile = (dropped: File): void => {
    setFile(dropped);
    updateView('compare', { source: 'data' });
  };
  return (
    <FileDrop className={styles.panel} onFile={takeFile}>
      <Page>
        <div className={styles.stack}>
          <div className={classNames(styles.spread, styles.reversed)}>
            <Segmented
              label={mode === 'formats' ? 'Data' : 'Inputs'}
              value={source}
              choices={SOURCES}
              onChange={(next) => {
                setFile(undefined);
                updateView('compare', { source: next, block: null });
              }}
            />
            <Segmented
              label="Task"
              hideLabel
              value={mode}
              choices={MODES}
              onChange={(next) => updateView('compare', { mode: next })}
            />
          </div>
          <DataSource isStandIn={isStandIn} file={file} />
        </div>
        {mode === 'formats' ? (
          <FormatComparison input={input} shape={shape} />
        ) : (
          <KernelDiagnosis input={input} shape={shape} />
        )}
      </Page>
    </FileDrop>
  );
}
