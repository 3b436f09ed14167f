import type { ReactNode } from 'react';
import type { Probe } from '../../../engine/api';
import { keepTensor } from '../../../state/data-store';
import { useStore } from '../../../state/store';
import { changeViewUndoably } from '../../../state/undo';
import type { BroughtData } from '../../../state/views/data';
import { pickerAt } from '../../data/pickers';
import { Button, Caption, CopyButton, Row, plural } from '../../ui';
import { CAST_SLOTS, SLOT_LABELS } from '../slots';

function keepValues(origin: string, values: readonly number[]): Promise<BroughtData> {
  const bytes = new Uint8Array(Float32Array.from(values).buffer);
  return keepTensor({ origin, tensor: { shape: [values.length], format: 'f32', bytes } });
}

/** The old output and scales belong to the old inputs, so they go too. */
async function takeAsInputs(probe: Probe): Promise<void> {
  const data = await keepValues('Deciding inputs', probe.inputs);
  const scales = probe.scales ? await keepValues('Deciding scales', probe.scales) : null;
  const { kernel } = useStore.getState().document.views.compare;
  for (const slot of CAST_SLOTS) pickerAt(SLOT_LABELS[slot]).clear();
  changeViewUndoably(
    'compare',
    { source: 'data', data, block: null, kernel: { ...kernel, output: null, scales } },
    'The deciding inputs are in place. Give your kernel’s output for them.',
  );
}

const printList = (values: readonly number[]): string => `[${values.join(', ').replaceAll('Infinity', 'inf')}]`;

export function DecidingInputs({ probe }: { readonly probe: Probe }): ReactNode {
  const { inputs, scales } = probe;
  return (
    <Row>
      <Caption>
        To decide, run the kernel on {plural(inputs.length, 'f32 value')} made for it
        {scales && ', with a scale for each 32'}.
      </Caption>
      <CopyButton text={printList(inputs)}>Copy deciding inputs</CopyButton>
      {scales && <CopyButton text={printList(scales)}>Copy their scales</CopyButton>}
      <Button onClick={() => void takeAsInputs(probe)}>Use them as the inputs</Button>
    </Row>
  );
}
