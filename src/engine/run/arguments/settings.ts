// What a user may choose for an argument. This is also how documents store it.
import type { Distribution } from '../../formats';

/** A `PlainTensor` as JSON. */
export interface StoredData {
  readonly kind: 'data';
  /** Where it came from, for people. */
  readonly origin: string;
  readonly shape: readonly number[];
  readonly format: string;
  readonly base64: string;
}

export type ValueSource = { readonly kind: 'automatic' } | { readonly kind: 'every-code' } | Distribution | StoredData;

export interface ElementEdit {
  readonly at: readonly number[];
  /** A number or a bit pattern as it was typed, so that it follows a change of the argument's type. */
  readonly text: string;
}

export interface ArgumentSetting {
  readonly functionId: string;
  /** With its `%`. */
  readonly name: string;
  readonly source: ValueSource;
  /** For a type with `?` or `*`. What is null is chosen for the user. */
  readonly shape: readonly (number | null)[] | null;
  readonly edits: readonly ElementEdit[];
}

export interface InputSettings {
  readonly arguments: readonly ArgumentSetting[];
}

/** Why a part of a setting was passed over. */
export interface InputProblem {
  readonly name: string;
  readonly part: 'shape' | 'data' | 'edit';
  readonly message: string;
}
