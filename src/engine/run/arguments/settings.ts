// What a user may choose for an argument. This is also how documents store it.
import type { Distribution } from '../../formats';

/** Names bytes that are kept apart from a document or a request. */
export interface DataRef {
  readonly sha256: string;
  readonly byteLength: number;
  /** Where they came from, for people. */
  readonly origin: string;
}

/** The bytes that a request names, by their hashes. Some may be missing. */
export type DataByHash = ReadonlyMap<string, Uint8Array>;

/** A `PlainTensor` whose bytes are named by their hash. */
export interface StoredData extends DataRef {
  readonly kind: 'data';
  readonly shape: readonly number[];
  readonly format: string;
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
