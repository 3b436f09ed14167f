// Makes an input that the search found simpler, for as long as it still differs in the same way.
import { exponentOf, powerOfTwo } from '../../formats';
import type { Codes } from '../../ir';
import type { Job } from '../../run';
import { Tally } from './tally';
import { codesNear, copyCodes, emptyTrials, fillCodes, readerOf } from './trials';
import type { Subject, Trials, Variable } from './trials';

/** In elements of a tensor. While more are not zero, single ones are left as they are. */
const FEW = 8;

interface Change {
  readonly variable: number;
  readonly start: number;
  readonly end: number;
  readonly code: Codes[number];
}

function simplerThan(x: number): number[] {
  const plain = [0, 1, 2, 3, -1, 0.5];
  if (!Number.isFinite(x) || x === 0) return plain;
  const exponent = exponentOf(x);
  const cut = [0, 1, 2, 3, 4, 6, 8, 12, 16, 20].flatMap((bits) => {
    const unit = powerOfTwo(exponent - bits);
    return [Math.floor(x / unit) * unit, Math.ceil(x / unit) * unit];
  });
  const moved = [exponent, exponent - 1, exponent >> 1, Math.sign(exponent)].map((by) => x / powerOfTwo(by));
  return [...new Set([...plain, -x, ...moved, ...cut])];
}

/** Zeros in place of ever smaller parts of a tensor, and then simpler values for single elements. */
function* changesOf(variables: readonly Variable[], current: () => Trials): Generator<Change[], void, void> {
  for (const [variable, { format, domain, width, isPosition }] of variables.entries()) {
    if (isPosition) continue;
    const read = (index: number): number => readerOf(format, current().columns[variable]!)(index);
    const allowed = (values: number[]): Change['code'][] =>
      [...codesNear(format, values)].filter((code) => domain.rankOf(code) >= 0);
    const [blank] = allowed([format.kind === 'float' && !format.hasSubnormals ? 1 : 0, 1]);
    const isBlank = (start: number, end: number): boolean =>
      current()
        .columns[variable]!.subarray(start, end)
        .every((code: Change['code']) => code === blank);
    for (let size = 2 ** Math.ceil(Math.log2(width)); width > 1 && blank !== undefined && size >= 1; size /= 2) {
      for (let start = 0; start < width; start += size) {
        const end = Math.min(width, start + size);
        if (!isBlank(start, end)) yield [{ variable, start, end, code: blank }];
      }
    }
    const left = [...Array(width).keys()].filter((index) => !isBlank(index, index + 1));
    for (const start of left.length <= FEW ? left : [])
      yield allowed(simplerThan(read(start))).map((code) => ({ variable, start, end: start + 1, code }));
  }
}

function changed(variables: readonly Variable[], input: Trials, changes: readonly Change[]): Trials {
  const trials = emptyTrials(variables, changes.length);
  changes.forEach(({ variable, start, end, code }, trial) => {
    variables.forEach(({ width }, i) => copyCodes(trials.columns[i]!, trial * width, input.columns[i]!));
    const offset = trial * variables[variable]!.width;
    fillCodes(trials.columns[variable]!, code, offset + start, offset + end);
  });
  return trials;
}

/** `kind` is a place in `DIFFERENCE_KINDS`. It tries about `budget` inputs at most. */
export function* shrink(subject: Subject, input: Trials, kind: number, budget: number): Job<Trials> {
  const { variables } = subject;
  const tally = new Tally(variables);
  const current = (): Trials => tally.kinds[kind]!.simplest ?? input;
  tally.add(input, subject.compare(input));
  for (let last: Trials | undefined; last !== current();) {
    last = current();
    for (const changes of changesOf(variables, current)) {
      if (tally.tried > budget) return current();
      const trials = changed(variables, current(), changes);
      if (trials.count > 0) tally.add(trials, subject.compare(trials));
      yield;
    }
  }
  return current();
}
