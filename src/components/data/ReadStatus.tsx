import type { ReactNode } from 'react';
import type { DataChoice, DataReading } from '../../engine/api';
import { Button, Callout, Caption, Row, Segmented, Select } from '../ui';
import type { Choice } from '../ui';
import { PASTED } from './pickers';
import type { PickerState } from './pickers';
import { TensorList } from './TensorList';
import styles from './data.module.css';

const answer = (value: DataReading, label: string): Choice<DataReading> => ({ value, label });

const QUESTIONS: readonly (readonly [label: string, answers: readonly Choice<DataReading>[]])[] = [
  ['The file is', [answer('text', 'Text'), answer('raw', 'Raw bytes')]],
  ['The first row is', [answer('header', 'A header'), answer('no-header', 'Data')]],
  ['Commas are', [answer('separator-comma', 'Separators'), answer('decimal-comma', 'Decimal commas')]],
  ['Digits are', [answer('decimal', 'Decimal'), answer('hex', 'Hex')]],
  ['Numbers are', [answer('values', 'Values'), answer('codes', 'Codes')]],
  ['Codes are', [answer('decoded', 'Decoded with their scales'), answer('stored', 'As stored')]],
];

const typeLabel = (type: string): string => type.replace(/x2$/, ', packed two a byte');

interface ChoicesProps {
  readonly choice: DataChoice;
  readonly outcome: PickerState['outcome'];
  readonly isTypeOffered: boolean;
  readonly onChoose: (choice: DataChoice) => void;
}

/** A control for each question that the data left open, or that the user has answered. */
function Choices({ choice, outcome, isTypeOffered, onChoose }: ChoicesProps): ReactNode {
  const { entry, loaded, remedy } = outcome ?? {};
  const chosen = choice.readings ?? [];
  const inForce = [...chosen, ...(loaded?.doubts.map(({ taken }) => taken) ?? [])];
  const open = [...inForce, ...(typeof remedy === 'object' ? remedy : [])];
  const types = loaded?.types ?? (remedy === 'type' || choice.type ? entry?.types : undefined) ?? [];
  const questions = QUESTIONS.flatMap(([label, choices]) => {
    const isAnswer = (reading: DataReading): boolean => choices.some(({ value }) => value === reading);
    if (!open.some(isAnswer)) return [];
    const others = chosen.filter((reading) => !isAnswer(reading));
    return (
      <Segmented<DataReading | ''>
        key={label}
        label={label}
        value={inForce.find(isAnswer) ?? ''}
        choices={choices}
        onChange={(reading) => reading && onChoose({ ...choice, readings: [...others, reading] })}
      />
    );
  });
  const hasTypes = isTypeOffered && types.length > 0;
  if (!hasTypes && questions.length === 0) return null;
  const untyped = { value: '', label: remedy === 'type' ? 'choose a format' : 'written' };
  return (
    <Row>
      {questions}
      {hasTypes && (
        <Select
          label="Read as"
          value={choice.type ?? entry?.type ?? ''}
          choices={[...(entry?.type ? [] : [untyped]), ...types.map((value) => ({ value, label: typeLabel(value) }))]}
          onChange={(type) => onChoose({ ...choice, type: type || undefined })}
        />
      )}
    </Row>
  );
}

interface ReadStatusProps {
  readonly state: PickerState;
  readonly onChoose: (choice: DataChoice) => void;
  readonly onCancel: () => void;
}

/** What a read needs from the user, and what came of it. */
export function ReadStatus({ state: { request, outcome, progress }, onChoose, onCancel }: ReadStatusProps): ReactNode {
  if (!request) return null;
  const { name: origin, choice, expected } = request;
  const { entries = [], entry, loaded, problem, remedy } = outcome ?? {};
  const sliceButton = remedy === 'slice' && (
    <Button small onClick={() => onChoose({ ...choice, slice: true })}>
      Read only {entry?.slice ?? 'its start'}
    </Button>
  );
  const notes = loaded ? [...loaded.notes, ...loaded.doubts.map(({ note }) => note)] : [];
  // Pasted numbers are values or codes of the format that is expected, so they need no list of others.
  const isTypeOffered = origin !== PASTED || expected.format === undefined || choice.type !== undefined;
  return (
    <>
      {entries.length > 1 && (
        <TensorList entries={entries} chosen={entry?.name} onChoose={(name) => onChoose({ name })} />
      )}
      {progress !== undefined && origin !== PASTED && (
        <Row>
          <progress className={styles.progress} aria-label={`Reading ${origin}`} value={progress} />
          <Button small onClick={onCancel}>
            Cancel
          </Button>
        </Row>
      )}
      <div role="alert" hidden={problem === undefined}>
        {remedy === 'type' && <Callout>{origin} holds untyped bytes. Which format are they in?</Callout>}
        {problem !== undefined && remedy !== 'type' && (
          <Callout tone={remedy ? 'warning' : 'danger'} action={sliceButton}>
            {origin} was not read: {problem}.
          </Callout>
        )}
      </div>
      <Choices choice={choice} outcome={outcome} isTypeOffered={isTypeOffered} onChoose={onChoose} />
      {notes.length > 0 && <Caption>{notes.join(' ')}</Caption>}
    </>
  );
}
