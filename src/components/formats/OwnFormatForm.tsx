import type { ReactNode } from 'react';
import { create } from 'zustand';
import { defineFloat, whyBadName, whyImpossible } from '../../engine/formats';
import type { FloatFields, Specials } from '../../engine/formats';
import { Button, Checkbox, Row, Select, TextField } from '../ui';
import type { Choice } from '../ui';
import { FormatFacts } from './FormatFacts';
import styles from './formats.module.css';

export const SPECIALS_CHOICES: readonly Choice<Specials>[] = [
  { value: 'ieee', label: 'Infinity and NaN (IEEE)' },
  { value: 'nan-all-ones', label: 'NaN at all ones (FN)' },
  { value: 'nan-negative-zero', label: 'NaN in place of -0 (FNUZ)' },
  { value: 'finite', label: 'None' },
];

const FIRST_DRAFT: FloatFields = {
  name: '',
  signed: true,
  exponentBits: 3,
  mantissaBits: 1,
  bias: 3,
  specials: 'finite',
  hasSubnormals: true,
};

const usualBias = (exponentBits: string): string => String(2 ** (Number(exponentBits) - 1) - 1);
const numberIn = (text: string): number => (text.trim() === '' ? NaN : Number(text.replace('−', '-')));

type Draft = Omit<FloatFields, 'exponentBits' | 'mantissaBits' | 'bias'> &
  Record<'exponentBits' | 'mantissaBits' | 'bias', string>;

interface FormState {
  /** The format that the form is open on. Until the user says, it is open only while there are no formats. */
  readonly open?: FloatFields | 'new' | 'closed';
  readonly typed?: Partial<Draft>;
}

/** Outside React, so that what is typed outlives a look at another tab. */
export const useOwnFormatForm = create<FormState>(() => ({}));

export const openForm = (open: FormState['open']): void => useOwnFormatForm.setState({ open, typed: undefined });

interface OwnFormatFormProps {
  /** Undefined for a new format. */
  readonly editing: FloatFields | undefined;
  readonly otherNames: readonly string[];
  readonly onSave: (fields: FloatFields) => void;
}

export function OwnFormatForm({ editing, otherNames, onSave }: OwnFormatFormProps): ReactNode {
  const start = editing ?? FIRST_DRAFT;
  const typed = useOwnFormatForm((form) => form.typed);
  const draft: Draft = {
    ...start,
    exponentBits: String(start.exponentBits),
    mantissaBits: String(start.mantissaBits),
    // Left empty, the bias and the name follow the widths.
    bias: editing ? String(editing.bias) : '',
    ...typed,
  };
  const change = (changed: Partial<Draft>): void => useOwnFormatForm.setState({ typed: { ...typed, ...changed } });
  const [exponentBits, mantissaBits] = [numberIn(draft.exponentBits), numberIn(draft.mantissaBits)];
  const bias = draft.bias.trim() || usualBias(draft.exponentBits);
  const name = draft.name.trim() || `e${exponentBits}m${mantissaBits}`;
  const fields = { ...draft, name, exponentBits, mantissaBits, bias: numberIn(bias) };
  const impossible = whyImpossible(fields);
  const problem = impossible ?? whyBadName(name, otherNames);
  const textField = (
    label: string,
    key: 'name' | 'exponentBits' | 'mantissaBits' | 'bias',
    width: number,
    usual = '',
  ): ReactNode => (
    <TextField
      label={label}
      width={width}
      value={draft[key]}
      placeholder={impossible ? '' : usual}
      onChange={(text) => change({ [key]: text })}
    />
  );

  return (
    <form
      className={styles.form}
      aria-label={editing ? `Edit ${editing.name}` : 'New format'}
      onSubmit={(event) => {
        event.preventDefault();
        if (problem === undefined) onSave(fields);
      }}
    >
      <Row>
        {textField('Name', 'name', 14, name)}
        {textField('Exponent bits', 'exponentBits', 2)}
        {textField('Mantissa bits', 'mantissaBits', 2)}
        {textField('Bias', 'bias', 4, bias)}
      </Row>
      <Row>
        <Select
          label="Special values"
          value={draft.specials}
          choices={SPECIALS_CHOICES}
          onChange={(specials) => change({ specials })}
        />
        <Checkbox label="Sign bit" checked={draft.signed} onChange={(signed) => change({ signed })} />
        <Checkbox
          label="Zero and subnormals"
          checked={draft.hasSubnormals}
          onChange={(hasSubnormals) => change({ hasSubnormals })}
        />
      </Row>
      <Row>
        <Button type="submit" variant="primary" disabled={problem !== undefined}>
          {editing ? 'Save changes' : 'Add format'}
        </Button>
        <Button onClick={() => openForm('closed')}>Cancel</Button>
        <p className={styles.problem} aria-live="polite">
          {problem}
        </p>
      </Row>
      {impossible === undefined && <FormatFacts format={defineFloat(fields)} />}
    </form>
  );
}
