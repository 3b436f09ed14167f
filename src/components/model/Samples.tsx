import type { ReactNode } from 'react';
import { keepTensor } from '../../state/data-store';
import { updateView, useStore, useView } from '../../state/store';
import type { Run } from '../../state/store';
import { changeViewUndoably } from '../../state/undo';
import type { BroughtData } from '../../state/views/data';
import { MOST_SEEDED } from '../../state/views/model';
import type { ModelView } from '../../state/views/model';
import { DataPicker } from '../data/DataPicker';
import { pickerAt } from '../data/pickers';
import { Button, Caption, NumberField, Row, printShape } from '../ui';
import styles from './model.module.css';

interface SlotProps {
  readonly label: string;
  readonly placeholder: string;
  readonly data: BroughtData | null | undefined;
  readonly filling: (data: BroughtData | null) => Partial<ModelView>;
}

function Slot({ label, placeholder, data, filling }: SlotProps): ReactNode {
  const remove = (): void => {
    pickerAt(label).clear();
    if (data) changeViewUndoably('model', filling(null), `Removed ${data.origin} from Model.`);
  };
  return (
    <div className={styles.stack}>
      <Row>
        <Caption>
          <b>{label}</b>
          {data && `: ${data.origin}, ${printShape(data.shape)} ${data.format}`}
        </Caption>
        {data && (
          <Button small variant="quiet" aria-label={`Remove ${label}`} onClick={remove}>
            Remove
          </Button>
        )}
      </Row>
      <DataPicker
        label={label}
        placeholder={placeholder}
        onData={async (picked, isWanted) => {
          const kept = await keepTensor(picked);
          if (isWanted()) updateView('model', filling(kept));
        }}
        onClear={remove}
      />
    </div>
  );
}

function withSamples(argument: string, data: BroughtData | null): Partial<ModelView> {
  const others = useStore.getState().document.views.model.samples.filter((entry) => entry.argument !== argument);
  return { samples: data ? [...others, { argument, data }] : others };
}

/** A model that takes its weights as arguments has too many to list. */
const MOST_SLOTS = 4;

export function Samples({ run }: { readonly run: Run }): ReactNode {
  const { samples, labels, seeded } = useView('model');
  const inputs = run.report.values.filter(({ isInput }) => isInput).map(({ name }) => name);
  const names = [...new Set([...inputs.slice(0, MOST_SLOTS), ...samples.map(({ argument }) => argument)])];
  return (
    <section className={styles.samples} aria-label="Samples">
      {names.map((name) => (
        <Slot
          key={name}
          label={`Samples for ${name}`}
          placeholder="Drop an .npy, .npz or .safetensors file with the samples along its first axis."
          data={samples.find(({ argument }) => argument === name)?.data}
          filling={(data) => withSamples(name, data)}
        />
      ))}
      <Slot
        label="Labels"
        placeholder="Paste or drop the right class of each sample, counted from 0."
        data={labels}
        filling={(data) => ({ labels: data })}
      />
      <Row>
        <Caption>An argument without samples takes its data from Inputs, or else random values.</Caption>
        <NumberField
          label="Random samples"
          width={3}
          integer
          min={1}
          max={MOST_SEEDED}
          value={seeded}
          onChange={(count) => updateView('model', { seeded: count })}
        />
      </Row>
    </section>
  );
}
