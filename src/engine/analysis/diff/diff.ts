// Whether two functions give the same results. `same` is said only where every input was tried and nothing is in doubt.
import { isShaped, parentOp } from '../../ir';
import type { Operation } from '../../ir';
import type { OpDefinition } from '../../opdef';
import { listSome } from '../../run';
import type { DataByHash, Job } from '../../run';
import { ByLanes } from './by-lanes';
import { ByRuns } from './by-runs';
import { briefReason, confirm } from './counterexample';
import { NotLanewise } from './dataflow';
import { argumentFrom, codesFor, pairOf, standInCount } from './pair';
import type { Pair, PairOptions } from './pair';
import { Aims } from './search';
import { shrink } from './shrink';
import { NotComparable } from './side';
import type { Side } from './side';
import { Tally } from './tally';
import { bitsOf, everyInput, inputCountOf } from './trials';
import type { Subject, Trials } from './trials';
import { DIFFERENCE_KINDS } from './verdict';
import type { Counterexample, Coverage, DiffVerdict, DifferenceKind, KindCount } from './verdict';

/** With more elements in the arguments, only the first kind of difference gets an example. */
const MOST_ELEMENTS_FOR_EXAMPLES = 2 ** 16;
const MOST_SHRINKING = 2000;
const MOST_REASONS = 3;

/** The flags that allow a compiler other results, and make nothing undefined. */
const LIBERTIES = ['fast', 'reassoc', 'nsz', 'arcp', 'contract', 'afn'];

function opsWhere({ sides }: Pair, holds: (definition: OpDefinition, op: Operation, side: Side) => unknown): string[] {
  const found = sides.flatMap((side) =>
    side.ops.filter((op) => side.definitionOf(op) && holds(side.definitionOf(op)!, op, side)),
  );
  return [...new Set(found.map(({ name }) => name))];
}

function isInBody(op: Operation, side: Side): boolean {
  const parent = parentOp(op)!;
  const definition = side.definitionOf(parent);
  return definition?.evaluate !== undefined && (!definition.control || isInBody(parent, side));
}

/** Why trying every input proves nothing here. */
function doubtsAbout(pair: Pair, subject: Subject, { stopped, stop }: Tally): string[] {
  const hasBodies = opsWhere(
    pair,
    (definition, op) => definition.evaluate && !definition.control && op.regions.length > 0,
  );
  const hidden = opsWhere(pair, ({ traps, callee }, op, side) => (traps ?? callee) && isInBody(op, side));
  return [
    pair.sides.some((side) => standInCount(side) > 0) &&
      'Some constants have no data, so only their stand-ins were tried.',
    opsWhere(pair, ({ variableAccess }) => variableAccess).length > 0 &&
      'Variables were tried only as they start, and what is written to them is not compared.',
    subject instanceof ByRuns &&
      hidden.length > 0 &&
      opsWhere(pair, ({ traps }) => traps).length > 0 &&
      `A division by zero inside ${listSome(hasBodies)} goes unseen if its result is dropped.`,
    stopped > 0 && `A run stopped on ${stopped.toLocaleString('en')} of the inputs, which were not compared: ${stop}.`,
  ].filter((doubt) => doubt !== false);
}

function notesAbout(pair: Pair, subject: Subject): string[] {
  const approximate = opsWhere(pair, ({ accuracy }) => accuracy === 'within-one-ulp');
  const hasLiberty = opsWhere(pair, (_, { attributes }) =>
    [...attributes.values()].some((it) => it.kind === 'enum' && it.cases.some((flag) => LIBERTIES.includes(flag))),
  );
  const isScalable = pair.sides[0].arguments.some(({ type }) => isShaped(type) && type.scalable.includes(true));
  const positions = subject instanceof ByLanes ? subject.positions : 1;
  return [
    positions > 1 &&
      `The constants differ by position in ${positions.toLocaleString('en')} ways, each of which counts as an input.`,
    approximate.length > 0 &&
      `This holds for Narrowcast's ${approximate.join(', ')}, computed in f64 and rounded once. Another library may give other bits.`,
    hasLiberty.length > 0 &&
      'Fast-math flags allow a compiler other results. The ops were computed as they are written.',
    isScalable && 'Scalable vectors were tried at one length.',
  ].filter((note) => note !== false);
}

type Confirmer = (input: Trials, kind: DifferenceKind) => Counterexample | undefined;

function* examplesOf(
  pair: Pair,
  subject: Subject,
  tally: Tally,
  isSearch: boolean,
  confirmed: Confirmer,
): Job<KindCount[]> {
  const isLarge = pair.samples.reduce((sum, { codes }) => sum + codes.length, 0) > MOST_ELEMENTS_FOR_EXAMPLES;
  const kinds: KindCount[] = [];
  for (const [place, { count, ulps, simplest }] of tally.kinds.entries()) {
    if (!simplest) continue;
    const kind = DIFFERENCE_KINDS[place]!;
    const isWanted = !isLarge || !kinds.some(({ example }) => example);
    const budget = Math.min(MOST_SHRINKING, 4 * subject.limits.search);
    const input = isSearch && isWanted ? yield* shrink(subject, simplest, place, budget) : simplest;
    kinds.push({ kind, count, ulps, example: isWanted ? confirmed(input, kind) : undefined });
  }
  return kinds;
}

/** Undefined where inputs differ, but whole runs bear out none of them. */
function* examine(pair: Pair, subject: Subject, confirmed: Confirmer): Job<DiffVerdict | undefined> {
  const { variables, limits } = subject;
  const total = inputCountOf(variables);
  const exhaustive = total <= (pair.rules.exhaustive ? limits.onRequest : limits.atOnce);
  const [tally, aims] = [new Tally(variables), exhaustive ? undefined : new Aims(pair.sides)];
  const attempt = (trials: Trials): void => tally.add(trials, subject.compare(trials));
  if (aims && subject instanceof ByRuns)
    attempt({ count: 1, columns: pair.samples.filter((_, i) => !pair.held[i]).map(codesFor) });
  for (const trials of aims?.inputs(subject) ?? everyInput(subject)) {
    attempt(trials);
    // One counterexample settles it, so a search goes on only to show the kinds.
    if (aims && tally.differing > 0 && tally.tried >= limits.search / 4) break;
    yield Math.min(1, tally.tried / (aims ? limits.search : total));
  }
  const { tried, leftOut, differing } = tally;
  const leftOutReasons = [...new Set([...tally.leftOutReasons].map(briefReason))].slice(0, MOST_REASONS);
  if (
    leftOut === tried &&
    !pair.sampleRuns[0]!.results.some(
      ({ undefinedElements: open }) => open?.marks.includes(0) ?? pair.sampleRuns[0]!.trap === undefined,
    )
  )
    return {
      verdict: 'not-comparable',
      tried,
      reason: `the first function is undefined for every input that was tried: ${leftOutReasons[0]}`,
    };
  const doubts = doubtsAbout(pair, subject, tally);
  const searched =
    aims &&
    `The search aimed at the ties, limits and neighbours of ${aims.formats.map(({ name }) => name).join(', ')}, and at special values${subject instanceof ByRuns ? ' and block maxima beside powers of two' : ''}${differing > 0 ? '' : ', and then drew at random'}.`;
  const coverage: Coverage = {
    tried,
    leftOut,
    leftOutReasons,
    exhaustive,
    byElement: subject instanceof ByLanes && subject.standsForMore,
    bits: Math.round(bitsOf(variables) * 10) / 10,
    canExhaust: !exhaustive && total <= limits.onRequest,
    conditions: pair.conditions,
    notes: [...(searched === undefined ? [] : [searched]), ...doubts, ...notesAbout(pair, subject)],
  };
  if (differing === 0) return { verdict: exhaustive && doubts.length === 0 ? 'same' : 'none-found', ...coverage };
  const kinds = yield* examplesOf(pair, subject, tally, !exhaustive, confirmed);
  const counterexample = kinds.find(({ example }) => example)?.example;
  return (
    counterexample && {
      verdict: 'differs',
      ...coverage,
      differing,
      kinds,
      counterexample,
      chart: tally.chart?.describe(),
    }
  );
}

function* examineByLanes(pair: Pair, byRuns: ByRuns): Job<DiffVerdict | undefined> {
  try {
    const byLanes = new ByLanes(pair);
    return yield* examine(pair, byLanes, (input, kind) => {
      for (const { codes, ...expected } of byLanes.wholeInputs(input)) {
        const inputs = pair.samples.map((sample, i) => (pair.held[i] ? sample : argumentFrom(sample, codes[i]!)));
        const found = confirm(pair, byRuns, inputs, kind, expected);
        if (found) return found;
      }
      return undefined;
    });
  } catch (error) {
    if (error instanceof NotLanewise) return undefined;
    throw error;
  }
}

/** Both functions always get the same inputs. Throws `OptionError` for a bound that makes no sense. */
export function* diffFunctions(before: Side, after: Side, options: PairOptions, data: DataByHash): Job<DiffVerdict> {
  try {
    const pair = pairOf([before, after], options, data);
    const byRuns = new ByRuns(pair);
    yield;
    const verdict =
      (yield* examineByLanes(pair, byRuns)) ??
      (yield* examine(pair, byRuns, (input, kind) => confirm(pair, byRuns, byRuns.argumentsOf(input), kind)));
    return verdict!;
  } catch (error) {
    if (error instanceof NotComparable) return { verdict: 'not-comparable', tried: 0, reason: error.message };
    throw error;
  }
}
