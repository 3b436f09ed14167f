import type { ReactNode } from 'react';
import type { DataChoice } from '../../engine/api';
import { Button, Callout, Caption, Row, Select } from '../ui';
import { TensorList } from './TensorList';
import styles from './data.module.css';
import type { DataReader } from './use-data-reader';

const typeLabel = (type: string): string => type.replace(/x2$/, ', packed two a byte');

/** What a read needs from the user, and what came of it. */
export function ReadStatus({ reader }: { readonly reader: DataReader }): ReactNode {
  const { request, outcome, progress } = reader;
  if (!request) return null;
  const choose = (choice: DataChoice): void => reader.read({ ...request, choice });
  const { entries = [], entry, loaded, problem, remedy } = outcome ?? {};
  const typeSelect = entry && entry.types.length > 0 && (
    <Select
      label="Read as"
      value={request.choice.type ?? entry.type ?? ''}
      choices={[
        ...((request.choice.type ?? entry.type) ? [] : [{ value: '', label: 'choose a format' }]),
        ...entry.types.map((value) => ({ value, label: typeLabel(value) })),
      ]}
      onChange={(type) => choose({ ...request.choice, type })}
    />
  );
  const sliceButton = remedy === 'slice' && (
    <Button small onClick={() => choose({ ...request.choice, slice: true })}>
      Read only {entry?.slice ?? 'its start'}
    </Button>
  );
  return (
    <>
      {entries.length > 1 && (
        <TensorList entries={entries} chosen={entry?.name} onChoose={(name) => choose({ name })} />
      )}
      {progress !== undefined && request.blob instanceof File && (
        <Row>
          <progress className={styles.progress} aria-label={`Reading ${request.origin}`} value={progress} />
          <Button small onClick={reader.cancel}>
            Cancel
          </Button>
        </Row>
      )}
      <div role="alert" hidden={problem === undefined}>
        {remedy === 'type' && <Callout>{request.origin} holds untyped bytes. Which format are they in?</Callout>}
        {problem !== undefined && remedy !== 'type' && (
          <Callout tone={remedy ? 'warning' : 'danger'} action={sliceButton}>
            {request.origin} was not read: {problem}.
          </Callout>
        )}
      </div>
      {typeSelect && <Row>{typeSelect}</Row>}
      {loaded && loaded.notes.length > 0 && <Caption>{loaded.notes.join(' ')}</Caption>}
    </>
  );
}
