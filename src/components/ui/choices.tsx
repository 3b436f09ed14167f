import { ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import styles from './controls.module.css';
import { Label } from './Label';

export interface Choice<Value extends string> {
  readonly value: Value;
  readonly label: string;
  /** A heading in a `Select`. The choices without one come first. */
  readonly group?: string;
}

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly hideLabel?: boolean;
  readonly value: Value;
  /** A bare value is its own label. */
  readonly choices: readonly (Value | Choice<Value>)[];
  readonly onChange: (value: Value) => void;
}

const toChoice = <Value extends string>(choice: Value | Choice<Value>): Choice<Value> =>
  typeof choice === 'string' ? { value: choice, label: choice } : choice;

export function Select<Value extends string>({
  label,
  hideLabel,
  value,
  choices,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const all = choices.map(toChoice);
  const optionsOf = (group: string | undefined): ReactNode =>
    all
      .filter((choice) => choice.group === group)
      .map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ));
  return (
    <label className={styles.field}>
      <Label text={label} hidden={hideLabel} />
      <select
        className={styles.select}
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {optionsOf(undefined)}
        {[...new Set(all.flatMap(({ group }) => group ?? []))].map((group) => (
          <optgroup key={group} label={group}>
            {optionsOf(group)}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

/** A few choices, all in view. */
export function Segmented<Value extends string>({
  label,
  hideLabel,
  value,
  choices,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <div className={styles.field}>
      {!hideLabel && <Label text={label} />}
      <ToggleGroup.Root
        type="single"
        className={styles.segmented}
        aria-label={label}
        value={value}
        onValueChange={(next) => next && onChange(next as Value)}
      >
        {choices.map(toChoice).map((choice) => (
          <ToggleGroup.Item key={choice.value} value={choice.value} className={styles.segment}>
            {choice.label}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
    </div>
  );
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  readonly label: ReactNode;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}
