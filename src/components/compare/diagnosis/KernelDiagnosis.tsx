import { useCallback, useEffect } from 'react';
import type { ReactNode } from 'react';
import type { KernelKind } from '../../../engine/api';
import { KERNEL_KINDS } from '../../../engine/api/constants';
import { E8M0 } from '../../../engine/formats';
import { updateView, useStore, useView } from '../../../state/store';
import { useAnswer } from '../../../state/use-answer';
import type { CompareView } from '../../../state/views/compare';
import { detailClient } from '../../../workers/compare-client';
import { Callout, Caption, Row, Select, classNames } from '../../ui';
import { loadTensor } from '../brought-data';
import { BroughtDataField } from '../BroughtDataField';
import { axisChoices, elementChoices, parseAxis } from '../choices';
import styles from '../compare.module.css';
import type { InputProps } from '../FormatComparison';
import { DiagnosisReport } from './DiagnosisReport';

const KINDS: Readonly<Record<KernelKind, { label: string; scales?: string }>> = {
  cast: { label: 'casts' },
  scaled: {
    label: 'scales, then casts',
    scales: 'The scales that it divided by: one, or one a block.',
  },
  mx: { label: 'makes MX blocks', scales: 'Its E8M0 scales, as bytes or values. Optional.' },
  nvfp4: { label: 'makes NVFP4 blocks', scales: 'Its E4M3 block scales, as bytes or values. Optional.' },
};

export function KernelDiagnosis({ input, shape }: InputProps): ReactNode {
  const { kernel, axis } = useView('compare');
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const { kind, element } = kernel;
  const change = (fields: Partial<CompareView['kernel']>): void =>
    updateView('compare', { kernel: { ...kernel, ...fields } });
  const ask = useCallback(async () => {
    const [output, scales] = await Promise.all([loadTensor(kernel.output), loadTensor(kernel.scales)]);
    const question = { kind: kernel.kind, element: kernel.element, ownFormats, axis, output, scales };
    return { diagnosis: await detailClient.ask(input, 'diagnose', question), isExample: !output };
  }, [input, kernel, ownFormats, axis]);
  useEffect(() => () => void detailClient.abandon(), [ask]);
  const { data, pending, error } = useAnswer(ask);
  return (
    <>
      <div className={classNames(styles.stack, styles.ruled)}>
        <Row>
          <Select
            label="The kernel"
            value={kind}
            choices={KERNEL_KINDS.map((value) => ({ value, label: KINDS[value].label }))}
            onChange={(next) => change({ kind: next })}
          />
          {kind !== 'nvfp4' && (
            <Select
              label="Element"
              value={element}
              choices={elementChoices(ownFormats, element, kind === 'cast' ? [E8M0.name] : [])}
              onChange={(next) => change({ element: next })}
            />
          )}
          {kind !== 'cast' && (
            <Select
              label="Blocks along"
              value={String(axis)}
              choices={axisChoices(shape)}
              onChange={(next) => updateView('compare', { axis: parseAxis(next) })}
            />
          )}
        </Row>
        <div className={styles.columns}>
          <BroughtDataField
            label="Kernel output"
            placeholder="Bytes (0x38 0xB9, packed or not) or values. Paste, or drop a file."
            data={kernel.output}
            onChange={(output) => change({ output })}
          />
          {KINDS[kind].scales && (
            <BroughtDataField
              label="Kernel scales"
              placeholder={KINDS[kind].scales}
              data={kernel.scales}
              onChange={(scales) => change({ scales })}
            />
          )}
        </div>
        <div aria-live="polite">
          {pending && <Caption>Trying every convention…</Caption>}
          {!pending && data?.isExample && (
            <Callout>A demonstration: until you give an output, this diagnoses a simulated kernel.</Callout>
          )}
          {error !== undefined && <Callout tone="warning">No diagnosis yet: {error}.</Callout>}
        </div>
      </div>
      {data && (
        <div className={classNames(styles.report, pending && styles.stale)}>
          <DiagnosisReport diagnosis={data.diagnosis} />
        </div>
      )}
    </>
  );
}
