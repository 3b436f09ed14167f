import { useState } from 'react';
import type { ReactNode } from 'react';
import type { ArgumentSetting } from '../../engine/api';
import { Caption, Row, TextField } from '../ui';
import { readWholeNumbers } from './whole-numbers';

type Sizes = ArgumentSetting['shape'];

const printSizes = (sizes: Sizes): string => sizes?.map((size) => size ?? '?').join('x') ?? '';

interface ShapeFieldProps {
  readonly bound: Sizes;
  /** The shape in this run. */
  readonly actual: readonly number[];
  readonly onChange: (bound: Sizes) => void;
}

export function ShapeField({ bound, actual, onChange }: ShapeFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const isUnreadable = draft !== undefined && !readWholeNumbers(draft);
  const hint = isUnreadable
    ? 'Write sizes as in 4x32, with ? for any that may be chosen.'
    : bound
      ? `Runs as ${printSizes(actual) || 'a scalar'}.`
      : 'Chosen for you. Type a shape to bind it.';
  return (
    <Row>
      <TextField
        label="Shape"
        value={draft ?? (bound?.length === 0 ? '[]' : printSizes(bound))}
        placeholder={printSizes(actual)}
        invalid={isUnreadable}
        onBlur={() => setDraft(undefined)}
        onChange={(text) => {
          setDraft(text);
          const sizes = readWholeNumbers(text);
          if (sizes) onChange(text.trim() === '' ? null : sizes);
        }}
      />
      <Caption>{hint}</Caption>
    </Row>
  );
}
