// A value or a whole run, in the forms in which users take it elsewhere.
import { writeCsv, writeNpy } from '../../data';
import type { Session } from '../../run';
import { printOperation } from '../../syntax';
import type { Tensor } from '../../tensor';
import type { Computed } from '../explain';
import { constantOp } from './constant-text';
import { writeLitTest } from './lit-test';

/** In elements. Constants and tests must stay small enough to be read back. */
const MOST_ELEMENTS = { 'a constant': 2 ** 20, 'a test': 2 ** 19, 'a CSV file': 2 ** 22, 'an .npy file': 2 ** 24 };

interface ValueQuestion {
  readonly valueId: string;
}

function requireRoom(form: keyof typeof MOST_ELEMENTS, values: readonly Computed[]): void {
  const count = values.reduce((sum, { tensor }) => sum + tensor.codes.length, 0);
  const [given, most] = [count, MOST_ELEMENTS[form]].map((size) => size.toLocaleString('en'));
  if (count > MOST_ELEMENTS[form]) throw new Error(`${given} elements are past the limit of ${most} for ${form}`);
}

function tensorFor(form: keyof typeof MOST_ELEMENTS, value: Computed): Tensor {
  requireRoom(form, [value]);
  return value.tensor;
}

export function valueAsConstant(session: Session, { valueId }: ValueQuestion): string {
  const found = session.value(valueId);
  requireRoom('a constant', [found]);
  // `%pair#1` can be used but not defined, and a name that starts with a digit can hold nothing else.
  const op = constantOp(session, valueId, found.value.name.replace(/^%(?=\d+#)/, '%v').replace('#', '_'));
  return printOperation(op, { ...session.release, keepNames: true });
}

export function valueAsNpy(session: Session, { valueId }: ValueQuestion): Uint8Array<ArrayBuffer> {
  return writeNpy(tensorFor('an .npy file', session.value(valueId)));
}

export function valueAsCsv(session: Session, { valueId }: ValueQuestion): string {
  return writeCsv(tensorFor('a CSV file', session.value(valueId)));
}

export function runAsTest(session: Session, _question: object): string {
  const inputs = session.report.values.filter(({ isInput }) => isInput).map(({ id }) => session.value(id));
  requireRoom('a test', [...inputs, ...session.results]);
  return writeLitTest(session);
}
