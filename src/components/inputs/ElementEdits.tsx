import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { ReactNode } from 'react';
import type { ElementEdit, InputValues } from '../../engine/api';
import { findFormat, readTyped } from '../../engine/formats';
import { Button, Callout, IconButton, Row, TextField } from '../ui';
import styles from './inputs.module.css';
import { readWholeNumbers } from './whole-numbers';

const bracketed = (at: readonly number[]): string => `[${at.join(', ')}]`;

/** The edit, or why the two fields do not make one. */
function readEdit({ shape, formatName }: InputValues, place: string, text: string): ElementEdit | string {
  const at = readWholeNumbers(place);
  if (at?.length !== shape.length || !at.every((coordinate, axis) => coordinate !== null && coordinate < shape[axis]!))
    return `Coordinates run from ${bracketed(shape.map(() => 0))} to ${bracketed(shape.map((size) => size - 1))}.`;
  const typed = readTyped(findFormat(formatName)!, text);
  return typed.kind === 'refused' ? typed.message : { at: at as number[], text: text.trim() };
}

interface EditsProps {
  readonly values: InputValues;
  readonly edits: readonly ElementEdit[];
  readonly onChange: (edits: readonly ElementEdit[]) => void;
}

/** `selected` is where the coordinates start; they follow it when it changes. */
export function EditForm({ values, edits, selected, onChange }: EditsProps & { readonly selected: string }): ReactNode {
  const [typed, setTyped] = useState<{ place: string; over: string }>();
  const [text, setText] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const place = typed?.over === selected ? typed.place : selected;
  return (
    <form
      className={styles.stack}
      onSubmit={(event) => {
        event.preventDefault();
        const edit = readEdit(values, place, text);
        setRefusal(typeof edit === 'string' ? edit : undefined);
        if (typeof edit !== 'string') onChange([...edits.filter(({ at }) => at.join() !== edit.at.join()), edit]);
      }}
    >
      <Row>
        {values.shape.length > 0 && (
          <TextField label="Element" value={place} onChange={(to) => setTyped({ place: to, over: selected })} />
        )}
        <TextField label="New value" width={17} placeholder="0.1, -0, nan, 0x7F" value={text} onChange={setText} />
        <Button type="submit">Set</Button>
      </Row>
      <div role="alert" hidden={refusal === undefined}>
        <Callout tone="danger">{refusal}</Callout>
      </div>
    </form>
  );
}

export function EditList({ values, edits, onChange }: EditsProps): ReactNode {
  return (
    <ul className={styles.edits} aria-label="Edited elements">
      {edits.map((edit) => {
        const [place, held] = [bracketed(edit.at), values.edited[edit.at.join()]];
        return (
          <li key={place}>
            <code>
              {place} = {edit.text}
              {held !== undefined && held !== edit.text && <span className="muted"> (holds {held})</span>}
            </code>
            <IconButton
              small
              label={`Undo the edit of ${place}`}
              onClick={() => onChange(edits.filter((other) => other !== edit))}
            >
              <Undo2 aria-hidden />
            </IconButton>
          </li>
        );
      })}
    </ul>
  );
}
