import { ToggleGroup } from 'radix-ui';
import { useState } from 'react';
import type { ComponentProps, ReactNode } from 'react';
import { classNames } from './class-names';
import styles from './controls.module.css';
import { Hint } from './overlays';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'primary' | 'quiet';
  readonly small?: boolean;
}

export function Button({ variant, small, className, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classNames(styles.button, variant && styles[variant], small && styles.small, className)}
      {...rest}
    />
  );
}

export function IconButton({ label, className, ...rest }: ButtonProps & { readonly label: string }): ReactNode {
  return (
    <Hint text={label}>
      <Button variant="quiet" aria-label={label} className={classNames(styles.icon, className)} {...rest} />
    </Hint>
  );
}

export interface Choice<Value extends string> {
  readonly value: Value;
  readonly label: string;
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

function Label({ text, hidden }: { readonly text: string; readonly hidden?: boolean }): ReactNode {
  return <span className={hidden ? 'visually-hidden' : styles.label}>{text}</span>;
}

export function Select<Value extends string>({
  label,
  hideLabel,
  value,
  choices,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <label className={styles.field}>
      <Label text={label} hidden={hideLabel} />
      <select
        className={styles.select}
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {choices.map(toChoice).map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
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

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange' | 'width'> {
  readonly label: string;
  readonly hideLabel?: boolean;
  readonly invalid?: boolean;
  /** In characters. */
  readonly width?: number;
  readonly onChange?: (text: string) => void;
}

export function TextField({ label, hideLabel, invalid, width = 12, onChange, ...rest }: TextFieldProps): ReactNode {
  return (
    <label className={styles.field}>
      <Label text={label} hidden={hideLabel} />
      <input
        className={styles.input}
        style={{ width: `calc(${width}ch + 1.25rem)` }}
        aria-invalid={invalid}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        onChange={(event) => onChange?.(event.target.value)}
        {...rest}
      />
    </label>
  );
}

interface NumberFieldProps extends Pick<TextFieldProps, 'label' | 'hideLabel' | 'width'> {
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
  readonly onChange: (value: number) => void;
}

/** Passes on only valid numbers, and keeps what is being typed until the field is left. */
export function NumberField({
  value,
  min = -Infinity,
  max = Infinity,
  integer,
  width = 6,
  onChange,
  ...rest
}: NumberFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const isValid = (text: string): boolean => {
    const number = Number(text);
    return (
      text.trim() !== '' &&
      Number.isFinite(number) &&
      number >= min &&
      number <= max &&
      (!integer || Number.isInteger(number))
    );
  };
  const bounds = [Number.isFinite(min) && `from ${min}`, Number.isFinite(max) && `up to ${max}`].filter(Boolean);
  return (
    <TextField
      {...rest}
      width={width}
      title={[integer ? 'A whole number' : 'A number', ...bounds].join(' ')}
      value={draft ?? String(value)}
      invalid={draft !== undefined && !isValid(draft)}
      onBlur={() => setDraft(undefined)}
      onChange={(text) => {
        setDraft(text);
        if (isValid(text)) onChange(Number(text));
      }}
    />
  );
}
