import { useState } from 'react';
import type { ReactNode } from 'react';
import type { DataEntry } from '../../engine/api';
import { Caption, Row, TextField, plural, printShape } from '../ui';
import styles from './data.module.css';

const MOST_LISTED = 200;
const FEW = 6;

interface TensorListProps {
  readonly entries: readonly DataEntry[];
  readonly chosen: string | undefined;
  readonly onChoose: (name: string) => void;
}

export function TensorList({ entries, chosen, onChoose }: TensorListProps): ReactNode {
  const [filter, setFilter] = useState('');
  const matching = entries.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  return (
    <>
      <Row>
        <Caption>The file holds {plural(entries.length, 'tensor')}. Only the one you pick is read.</Caption>
        {entries.length > FEW && (
          <TextField label="Find" type="search" width={20} value={filter} onChange={setFilter} />
        )}
      </Row>
      <ul className={styles.tensors} aria-label="Tensors in the file">
        {matching.slice(0, MOST_LISTED).map(({ name, shape, type, problem }, position) => (
          <li key={`${position} ${name}`}>
            <button type="button" aria-pressed={name === chosen} onClick={() => onChoose(name)}>
              <span>{name}</span>
              <span className="muted">{problem ? 'cannot be read' : `${printShape(shape)} ${type ?? 'untyped'}`}</span>
            </button>
          </li>
        ))}
      </ul>
      {matching.length === 0 && <Caption>No name contains that.</Caption>}
      {matching.length > MOST_LISTED && <Caption>{matching.length - MOST_LISTED} more: narrow the search.</Caption>}
    </>
  );
}
