// Inputs in batches, and what is asked of the two ways to compare the functions on them.
import type { Format } from '../../formats';
import { allocateCodes, floatType, integerType } from '../../ir';
import type { Codes, Type } from '../../ir';
import { StoredNumerics, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import type { Domain } from './domain';
import type { Findings } from './findings';

/** A part of an input: one element of an argument, a whole argument, or a choice among positions. */
export interface Variable {
  readonly name: string;
  readonly format: Format;
  readonly domain: Domain;
  /** How many codes it takes in one input. */
  readonly width: number;
  /** It picks a position, and is no number that the user would know. */
  readonly isPosition?: true;
  /** Values that suit the ops that use it, such as indices in range. */
  readonly suited?: Codes;
}

/** So many inputs. Each variable has a column, with its codes for one input after another. */
export interface Trials {
  readonly count: number;
  readonly columns: readonly Codes[];
}

export interface Subject {
  readonly variables: readonly Variable[];
  /** How many inputs it likes to be given at once. */
  readonly batch: number;
  /** How many inputs it tries without being asked, when asked, and in a search. */
  readonly limits: { readonly atOnce: number; readonly onRequest: number; readonly search: number };
  compare(trials: Trials): Findings;
}

export const emptyTrials = (variables: readonly Variable[], count: number): Trials => ({
  count,
  columns: variables.map(({ format, width }) => allocateCodes(format, count * width)),
});

export const bitsOf = (variables: readonly Variable[]): number =>
  variables.reduce((bits, { domain, width }) => bits + width * Math.log2(domain.size), 0);

/** Infinite past the largest double. */
export const inputCountOf = (variables: readonly Variable[]): number =>
  variables.reduce((count, { domain, width }) => count * domain.size ** width, 1);

export function listTensor(format: Format, codes: Codes, element?: Type): Tensor {
  const type = element ?? (format.kind === 'float' ? floatType(format) : integerType(format.bits));
  return { element: type, shape: [codes.length], format, codes };
}

export const readerOf = (format: Format, codes: Codes): Reader => valueReader(listTensor(format, codes));

/** The nearest codes. An integer wraps, and a float without a sign drops it. */
export function codesNear(format: Format, values: ArrayLike<number>): Codes {
  const [numerics, shape] = [new StoredNumerics(), [values.length]];
  if (format.kind === 'float') {
    const value: Reader = (i) => (format.signed ? values[i]! : Math.abs(values[i]!));
    return numerics.fillReals({ element: floatType(format), shape }, value).codes;
  }
  const code: Reader = (i) => Math.trunc(values[i]! * 2 ** format.fractionBits);
  const layout = { element: integerType(format.bits), shape };
  return numerics.fillIntegers(layout, (i) => (Number.isFinite(code(i)) ? code(i) : 0)).codes;
}

export function copyCodes(to: Codes, at: number, from: Codes): void {
  (to as Uint8Array).set(from as Uint8Array, at);
}

export function fillCodes(codes: Codes, code: number | bigint, start?: number, end?: number): Codes {
  return (codes as Uint8Array).fill(code as number, start, end);
}

/** The codes at these places. */
export function gather(format: Format, codes: Codes, places: ArrayLike<number>): Codes {
  const gathered = allocateCodes(format, places.length);
  for (let i = 0; i < places.length; i++) gathered[i] = codes[places[i]!]!;
  return gathered;
}

/** A copy of one input. */
export const trialAt = (variables: readonly Variable[], { columns }: Trials, trial: number): Trials => ({
  count: 1,
  columns: variables.map(({ width }, i) => columns[i]!.slice(trial * width, (trial + 1) * width)),
});

/** Every input once, with the first element of the first variable changing fastest. */
export function* everyInput({ variables, batch }: Subject): Generator<Trials, void, void> {
  const total = inputCountOf(variables);
  for (let first = 0; first < total; first += batch) {
    const trials = emptyTrials(variables, Math.min(batch, total - first));
    const { count, columns } = trials;
    let period = 1;
    variables.forEach(({ domain, width }, position) => {
      const codes = columns[position]!;
      for (let element = 0; element < width; element++, period *= domain.size) {
        let rank = Math.floor(first / period) % domain.size;
        for (let trial = 0, left = period - (first % period); trial < count; left = period) {
          const [at, end] = [trial * width + element, Math.min(count, trial + left)];
          domain.write(codes, at, rank);
          if (width === 1 && end - trial > 1) fillCodes(codes, codes[at]!, trial, end);
          else for (let other = trial + 1; other < end; other++) codes[other * width + element] = codes[at]!;
          trial = end;
          if (++rank === domain.size) rank = 0;
        }
      }
    });
    yield trials;
  }
}
