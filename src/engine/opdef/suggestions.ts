// What to generate for a function argument, so that it suits the op that uses it.
import type { Operation, Shape } from '../ir';

/** What a function argument must hold to suit the op that uses it. */
export type InputNeed =
  /** These values, repeated as needed: zero for a zero point, a shape for a reshape. */
  | { readonly kind: 'values'; readonly values: readonly number[] }
  /** Inclusive; `distinct` along the last dimension. */
  | { readonly kind: 'range'; readonly min: number; readonly max: number; readonly distinct?: boolean }
  | { readonly kind: 'nonzero' }
  /** Positive and near one. */
  | { readonly kind: 'scale' };

/** `shapeOfOperand` gives shapes with every `?` already chosen. */
export type InputSuggestion = (op: Operation, shapeOfOperand: (position: number) => Shape) => InputNeed | undefined;

export const suggestZero: InputSuggestion = () => ({ kind: 'values', values: [0] });
export const suggestScale: InputSuggestion = () => ({ kind: 'scale' });
export const suggestPositive: InputSuggestion = () => ({ kind: 'range', min: 0.125, max: 4 });
export const suggestNonzero: InputSuggestion = () => ({ kind: 'nonzero' });
export const suggestValue =
  (value: number): InputSuggestion =>
  () => ({ kind: 'values', values: [value] });
