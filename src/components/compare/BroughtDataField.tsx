import type { ReactNode } from 'react';
import { keepTensor } from '../../state/data-store';
import type { BroughtData } from '../../state/views/data';
import { isMissing } from '../../workers/data-by-hash';
import { DataPicker } from '../data/DataPicker';
import { Button, Callout, Caption, Row, printShape } from '../ui';
import styles from './compare.module.css';

interface BroughtDataFieldProps {
  readonly label: string;
  readonly hideLabel?: boolean;
  readonly placeholder?: string;
  readonly file?: File;
  readonly data: BroughtData | null;
  readonly onChange: (data: BroughtData | null) => void;
}

/** A data picker, and what it holds now. */
export function BroughtDataField({ data, hideLabel, onChange, ...picker }: BroughtDataFieldProps): ReactNode {
  return (
    <div className={styles.stack}>
      {!hideLabel && <span className={styles.fieldTitle}>{picker.label}</span>}
      <DataPicker {...picker} onData={(picked) => void keepTensor(picked).then(onChange)} />
      {data && isMissing(data) && (
        <Callout tone="warning">{data.origin} was too large to travel in the link. Drop or paste it again.</Callout>
      )}
      {data && !isMissing(data) && (
        <Row>
          <Caption>
            <strong className={styles.origin}>{data.origin}</strong>: {printShape(data.shape)} {data.format}.
          </Caption>
          <Button small variant="quiet" aria-label={`Remove ${picker.label}`} onClick={() => onChange(null)}>
            Remove
          </Button>
        </Row>
      )}
    </div>
  );
}
