// Compares two functions by running both, whole, on each input. This decides what a difference is.
import { MX_BLOCK_SIZE } from '../../formats';
import { RunFailure } from '../../interpreter';
import { needOf, usesOfArguments, workOf } from '../../run';
import { plainReason, undefinedReason, valueReader } from '../../tensor';
import type { Tensor } from '../../tensor';
import { ElementJudge, Findings, LEFT_OUT, OTHER, STOPPED, TIE, UNDEFINED, haveEqualCodes } from './findings';
import { argumentFrom, codesFor } from './pair';
import type { Pair } from './pair';
import type { SideRun } from './side';
import { trialAt } from './trials';
import type { Subject, Trials, Variable } from './trials';

export interface Place {
  readonly result: number;
  readonly index: number;
}

export interface RunComparison {
  readonly outcome: number;
  readonly ulps: number;
  readonly runs: readonly SideRun[];
  /** Of a difference. */
  readonly place?: Place;
  /** Why the input was left out, or a run stopped. */
  readonly reason?: string;
}

/** In `workOf`'s elements. A core does some 30 million a second in small ops, and more in large ones. */
const WORK = { atOnce: 2 ** 27, onRequest: 2 ** 34, search: 2 ** 25, batch: 2 ** 19 };
const SEARCHED = { least: 8, most: 2 ** 14 };

function workOfRuns({ sides, samples }: Pair): number {
  let work = 0;
  for (const side of sides) {
    const counting = side.intercepted((definition, evaluation) => {
      const results = definition.evaluate!(evaluation);
      work += workOf(
        definition,
        evaluation.operands.map(({ codes }) => codes.length),
        results[0]?.codes.length,
      );
      return results;
    });
    side.runWith(counting, samples);
  }
  return work + samples.reduce((sum, { codes }) => sum + 4 * codes.length, 200);
}

export class ByRuns implements Subject {
  readonly variables: readonly Variable[];
  private work: number | undefined;

  constructor(private readonly pair: Pair) {
    const { sides, samples, held, domains } = pair;
    const { entry, environment, arguments: values } = sides[0];
    const uses = usesOfArguments(entry.func, environment.ops);
    this.variables = samples.flatMap((sample, position) => {
      if (held[position]) return [];
      const [domain, value] = [domains[position]!, values[position]!];
      const hasNeeds = needOf(uses.get(value)!, environment.ops, () => sample.shape) !== undefined;
      const [format, suited] = [sample.scales ? domain.format : sample.format, hasNeeds ? codesFor(sample) : undefined];
      return { name: value.name, format, domain, width: sample.codes.length, suited };
    });
  }

  private runsIn(work: number): number {
    return Math.max(1, Math.floor(work / (this.work ??= workOfRuns(this.pair))));
  }

  get batch(): number {
    return this.runsIn(WORK.batch);
  }

  get limits(): Subject['limits'] {
    const search = Math.min(Math.max(this.runsIn(WORK.search), SEARCHED.least), SEARCHED.most);
    return { atOnce: this.runsIn(WORK.atOnce), onRequest: this.runsIn(WORK.onRequest), search };
  }

  /** The arguments of one input. */
  argumentsOf({ columns }: Trials): Tensor[] {
    let next = 0;
    return this.pair.samples.map((sample, i) => (this.pair.held[i] ? sample : argumentFrom(sample, columns[next++]!)));
  }

  /** The first element that differs, from `start` on and round again. */
  private compareResults(runs: readonly SideRun[], start: number): RunComparison {
    const [before, after] = runs as [SideRun, SideRun];
    if (before.trap !== undefined) return { outcome: LEFT_OUT, ulps: 0, runs, reason: before.trap };
    let [found, reason, mostUlps] = [undefined as RunComparison | undefined, undefined as string | undefined, 0];
    let rescaled: Place | undefined;
    for (const [result, a] of before.results.entries()) {
      const b = after.results[result]!;
      if (a.shape.join() !== b.shape.join())
        return { outcome: STOPPED, ulps: 0, runs, reason: 'the results have different shapes' };
      const isPlain = !(a.undefinedElements ?? b.undefinedElements ?? a.scales ?? after.trap);
      if (isPlain && haveEqualCodes(a.codes, b.codes)) continue;
      const [judge, x, y] = [new ElementJudge(a, b, this.pair.rules), valueReader(a), valueReader(b)];
      for (let step = 0, { length } = a.codes; step < length; step++) {
        const index = (start + step) % length;
        const [open, block] = [undefinedReason(a, index), Math.floor(index / MX_BLOCK_SIZE)];
        reason ??= open && plainReason(open);
        if (open !== undefined) continue;
        let [outcome, ulps] = [0, 0];
        if (after.trap !== undefined || undefinedReason(b, index) !== undefined) outcome = UNDEFINED;
        else if (a.scales?.[block] !== b.scales?.[block]) {
          if (Object.is(x(index), y(index))) rescaled ??= { result, index };
          else outcome = OTHER;
        } else if (a.codes[index] !== b.codes[index]) [outcome, ulps] = [judge.judge(index), judge.ulps];
        if (outcome === 0) continue;
        found ??= { outcome, ulps, runs, place: { result, index } };
        mostUlps = Math.max(mostUlps, ulps);
      }
    }
    if (found) return { ...found, ulps: mostUlps };
    // The same numbers with another scale are still other bits.
    if (rescaled) return { outcome: OTHER, ulps: 0, runs, place: rescaled };
    return { outcome: reason === undefined ? 0 : LEFT_OUT, ulps: 0, runs, reason };
  }

  compareOn(inputs: readonly Tensor[], start = 0): RunComparison {
    try {
      return this.compareResults(
        this.pair.sides.map((side) => side.run(inputs)),
        start,
      );
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      return { outcome: STOPPED, ulps: 0, runs: [], reason: error.message };
    }
  }

  /** Whether the result without rounding lies just halfway between the two. */
  private isTie(inputs: readonly Tensor[], { runs, place }: RunComparison): boolean {
    const read = (results: readonly Tensor[]): number => valueReader(results[place!.result]!)(place!.index);
    const [side] = this.pair.sides;
    try {
      const unrounded = read(side.runWith(side.environment.ops, inputs, 'f64'));
      return unrounded === read(runs[0]!.results) / 2 + read(runs[1]!.results) / 2;
    } catch (error) {
      if (!(error instanceof RunFailure)) throw error;
      return false;
    }
  }

  compare(trials: Trials): Findings {
    const findings = new Findings(trials.count);
    for (let trial = 0; trial < trials.count; trial++) {
      const inputs = this.argumentsOf(trialAt(this.variables, trials, trial));
      const comparison = this.compareOn(inputs);
      const { outcome, ulps, reason } = comparison;
      if (outcome === STOPPED) findings.stop ??= reason;
      if (outcome === LEFT_OUT) findings.leftOutReasons.add(reason!);
      if (outcome !== 0) findings.record(trial, ulps === 1 && this.isTie(inputs, comparison) ? TIE : outcome, ulps);
    }
    return findings;
  }
}
