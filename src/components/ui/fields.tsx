import { useState } from 'react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './controls.module.css';
import { Label } from './Label';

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
