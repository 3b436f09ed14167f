import type { ReactNode } from 'react';
import type { Expected } from '../../engine/api';
import { keepTensor } from '../../state/data-store';
import { updateView } from '../../state/store';
import { changeViewUndoably } from '../../state/undo';
import { DataPicker } from '../data/DataPicker';
import { PASTED, pickerAt } from '../data/pickers';
import { Button, Callout, Caption, Row, printShape } from '../ui';
import styles from './compare.module.css';
import { SLOT_LABELS, filling, useSlot } from './slots';
import type { Slot } from './slots';

interface BroughtDataFieldProps {
  readonly slot: Slot;
  readonly placeholder?: string;
  readonly expected?: Expected;
}

/** A data picker, and what it holds now. */
export function BroughtDataField({ slot, ...picker }: BroughtDataFieldProps): ReactNode {
  const label = SLOT_LABELS[slot];
  const { data, state } = useSlot(slot);
  const remove = (): void => {
    pickerAt(label).clear();
    changeViewUndoably('compare', filling(slot, null), `Removed ${data?.origin} from Compare.`);
  };
  const removeButton = (
    <Button small variant="quiet" aria-label={`Remove ${label}`} onClick={remove}>
      Remove
    </Button>
  );
  return (
    <div className={styles.stack}>
      {slot !== 'data' && <span className={styles.fieldTitle}>{label}</span>}
      <DataPicker
        {...picker}
        label={label}
        onData={async (picked, isWanted) => {
          const kept = await keepTensor(picked);
          if (isWanted()) updateView('compare', filling(slot, kept));
        }}
        // The box's own undo brings text back, but not a file.
        onClear={data && data.origin !== PASTED ? remove : () => updateView('compare', filling(slot, null))}
      />
      {slot === 'data' && state === 'empty' && <Caption>Nothing leaves your browser.</Caption>}
      {state === 'missing' && (
        <Callout tone="warning" action={removeButton}>
          {data?.origin} was too large to travel in the link. Drop or paste it again.
        </Callout>
      )}
      {data && state !== 'missing' && (
        <Row>
          <Caption>
            {state === 'unread' && 'Kept from before: '}
            <strong className={styles.origin}>{data.origin}</strong>: {printShape(data.shape)} {data.format}.
          </Caption>
          {removeButton}
        </Row>
      )}
    </div>
  );
}
