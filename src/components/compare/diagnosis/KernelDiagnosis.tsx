import { useCallback, useEffect } from 'react';
import type { ReactNode } from 'react';
import type { KernelKind } from '../../../engine/api';
import type { CompareSource } from '../../../workers/compare.worker';
import { KERNEL_KINDS, SCALE_FORMAT_OF_KERNEL, elementCount } from '../../../engine/api/constants';
import { E2M1, E8M0, findFormat } from '../../../engine/formats';
import { updateView, useStore, useView } from '../../../state/store';
import { useAnswer } from '../../../state/use-answer';
import type { CompareView } from '../../../state/views/compare';
import { detailClient } from '../../../workers/compare-client';
import { Based } from '../../basis/Based';
import { Callout, Caption, Row, Select, classNames } from '../../ui';
import { loadTensor } from '../brought-data';
import { BroughtDataField } from '../BroughtDataField';
import { axisChoices, elementChoices, parseAxis } from '../choices';
import styles from '../compare.module.css';
import { useSlot, whyUnusable } from '../slots';
import type { ChosenInput } from '../use-compare-input';
import { DiagnosisReport } from './DiagnosisReport';

const KINDS: Readonly<Record<KernelKind, { label: string; scales?: string }>> = {
  cast: { label: 'casts' },
  scaled: {
    label: 'scales, then casts',
    scales: 'The scales that it divided by: one, or one a block.',
  },
  mx: { label: 'makes MX blocks', scales: 'Its E8M0 scales, as bytes or values. Optional.' },
  nvfp4: {
    label: 'makes NVFP4 blocks',
    scales: 'Its E4M3 block scales, as bytes or values. Optional.',
  },
};

const SEEDED = 'These inputs are seeded values. If your kernel saw others, choose Paste or file.';

/** It is mounted anew for a demonstration and for a real output, so that neither verdict lingers as the other. */
function Outcome({ input, isReading }: { readonly input: CompareSource; readonly isReading: boolean }): ReactNode {
  const { kernel, axis } = useView('compare');
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const ask = useCallback(async () => {
    const { kind, element } = kernel;
    const [output, scales] = await Promise.all([loadTensor(kernel.output), loadTensor(kernel.scales)]);
    return detailClient.ask(input, 'diagnose', { kind, element, ownFormats, axis, output, scales });
  }, [input, kernel, ownFormats, axis]);
  useEffect(() => () => void detailClient.abandon(), [ask]);
  const { data, pending, error } = useAnswer(ask);
  if (error !== undefined) return <Callout tone="warning">No diagnosis yet: {error}.</Callout>;
  if (!data) return <Caption>Trying every convention…</Caption>;
  return (
    <div className={classNames(styles.report, (pending || isReading) && styles.stale)}>
      <DiagnosisReport diagnosis={data} isExample={!kernel.output} />
    </div>
  );
}

export function KernelDiagnosis({ input, shape, isStandIn, basis }: ChosenInput): ReactNode {
  const { source, kernel, axis } = useView('compare');
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const { kind, element } = kernel;
  const change = (fields: Partial<CompareView['kernel']>): void =>
    updateView('compare', { kernel: { ...kernel, ...fields } });
  const [inputs, output, scales] = [useSlot('data'), useSlot('output'), useSlot('scales')];
  const isExample = !kernel.output;
  const obstacle =
    (source === 'data' ? whyUnusable('the inputs', inputs) : undefined) ??
    whyUnusable('the output', output) ??
    (KINDS[kind].scales && whyUnusable('the scales', scales)) ??
    (isStandIn && !isExample ? 'give the inputs that the kernel saw' : undefined);
  // The picker knows the built-in formats only. An own format's codes arrive as whole numbers.
  const outputFormat = kind === 'nvfp4' ? E2M1 : findFormat(element);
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
            slot="output"
            placeholder="Bytes (0x38 0xB9, packed or not) or values. Paste, or drop a file."
            expected={{
              format: outputFormat?.name,
              count: isStandIn ? undefined : elementCount(shape),
              prefersCodes: true,
            }}
          />
          {KINDS[kind].scales && (
            <BroughtDataField
              slot="scales"
              placeholder={KINDS[kind].scales}
              expected={{ format: SCALE_FORMAT_OF_KERNEL[kind], prefersCodes: true }}
            />
          )}
        </div>
      </div>
      <div>
        {obstacle === undefined ? (
          <Based on={source === 'distribution' && !isExample ? { standIns: [SEEDED] } : basis}>
            <Outcome
              key={String(isExample)}
              input={input}
              isReading={[inputs, output, scales].some(({ state }) => state === 'reading')}
            />
          </Based>
        ) : (
          <Callout tone="warning">No diagnosis yet: {obstacle}.</Callout>
        )}
      </div>
    </>
  );
}
