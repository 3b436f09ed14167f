// What the inputs so far came to: counts by kind, the simplest input of each kind, and where they lie.
import { exponentOf, isNegative, powerOfTwo, printStored } from '../../formats';
import { LEFT_OUT, STOPPED } from './findings';
import type { Findings } from './findings';
import { readerOf, trialAt } from './trials';
import type { Trials, Variable } from './trials';
import { DIFFERENCE_KINDS } from './verdict';
import type { ChartAxis, ChartCell, DiffChart } from './verdict';

const WORD = 2 ** 32;

/** Roughly, the effort to read a number: its digits, its size and its sign. */
function complexityOf(x: number): number {
  if (!Number.isFinite(x)) return Number.isNaN(x) ? 4000 : x > 0 ? 3000 : 3001;
  const sign = isNegative(x) ? 2 : 0;
  if (x === 0) return sign;
  const exponent = exponentOf(x);
  const significand = (Math.abs(x) / powerOfTwo(exponent)) * 2 ** 52;
  const low = significand % WORD;
  const word = low === 0 ? significand / WORD : low;
  const digits = 52 - (low === 0 ? 32 : 0) - (31 - Math.clz32(word & -word));
  const decimals = Math.max(0, digits - exponent);
  return 1 + sign + decimals + digits / 4 + 1.5 * Math.max(0, exponent) + significand / 2 ** 60;
}

export interface KindTally {
  count: number;
  ulps: number;
  complexity: number;
  simplest: Trials | undefined;
}

const BINS_BY_AXES = [0, 256, 64];

/** The differences over one variable or two. */
class Chart {
  private readonly bins: readonly number[];
  /** For each cell, a count for each kind. */
  private readonly counts: Float64Array;
  private readonly ulps: Float64Array;

  constructor(private readonly axes: readonly (readonly [column: number, Variable])[]) {
    this.bins = axes.map(([, { domain }]) => Math.min(domain.size, BINS_BY_AXES[axes.length]!));
    this.ulps = new Float64Array(this.bins.reduce((cells, bins) => cells * bins));
    this.counts = new Float64Array(this.ulps.length * DIFFERENCE_KINDS.length);
  }

  add({ columns }: Trials, trial: number, kind: number, ulps: number): void {
    let cell = 0;
    for (let axis = 0; axis < this.axes.length; axis++) {
      const [column, { domain }] = this.axes[axis]!;
      const bins = this.bins[axis]!;
      cell =
        cell * bins + Math.min(bins - 1, Math.floor((domain.rankOf(columns[column]![trial]!) * bins) / domain.size));
    }
    this.counts[cell * DIFFERENCE_KINDS.length + kind]!++;
    if (ulps > this.ulps[cell]!) this.ulps[cell] = ulps;
  }

  describe(): DiffChart {
    const axes = this.axes.map(([, { name, domain }], axis): ChartAxis => {
      const bins = BigInt(this.bins[axis]!);
      const startOf = (bin: number): bigint => (BigInt(bin) * domain.count + bins - 1n) / bins;
      const print = (rank: bigint): string => printStored(domain.format, domain.codeAt(rank));
      return {
        name,
        bins: Array.from({ length: Number(bins) }, (_, bin) => [print(startOf(bin)), print(startOf(bin + 1) - 1n)]),
      };
    });
    const cells = [...this.ulps].flatMap((ulps, cell): ChartCell | [] => {
      const counts = [...this.counts.subarray(cell * DIFFERENCE_KINDS.length, (cell + 1) * DIFFERENCE_KINDS.length)];
      const [count, across] = [counts.reduce((sum, part) => sum + part), this.bins[1]];
      const at = across === undefined ? [cell] : [Math.floor(cell / across), cell % across];
      return count === 0 ? [] : { at, count, ulps, kind: DIFFERENCE_KINDS[counts.indexOf(Math.max(...counts))]! };
    });
    return { axes, cells };
  }
}

export class Tally {
  tried = 0;
  differing = 0;
  leftOut = 0;
  stopped = 0;
  /** Why the first run that stopped did so. */
  stop: string | undefined;
  readonly leftOutReasons = new Set<string>();
  readonly kinds = DIFFERENCE_KINDS.map((): KindTally => ({
    count: 0,
    ulps: 0,
    complexity: Infinity,
    simplest: undefined,
  }));
  readonly chart: Chart | undefined;

  constructor(private readonly variables: readonly Variable[]) {
    const axes = [...variables.entries()].filter(([, { isPosition, domain }]) => !isPosition && domain.size > 1);
    const isDrawn = BINS_BY_AXES[axes.length] && axes.every(([, { width }]) => width === 1);
    this.chart = isDrawn ? new Chart(axes) : undefined;
  }

  add(trials: Trials, { outcomes, ulps, leftOutReasons, stop }: Findings): void {
    this.tried += trials.count;
    this.stop ??= stop;
    for (const reason of leftOutReasons) this.leftOutReasons.add(reason);
    if (!outcomes) return;
    const { variables } = this;
    const readers = variables.map(({ format }, i) => readerOf(format, trials.columns[i]!));
    for (let trial = 0; trial < outcomes.length; trial++) {
      const outcome = outcomes[trial]!;
      if (outcome === LEFT_OUT) this.leftOut++;
      if (outcome === STOPPED) this.stopped++;
      if (outcome === 0 || outcome >= LEFT_OUT) continue;
      const kind = this.kinds[outcome - 1]!;
      const apart = ulps?.[trial] ?? 0;
      this.differing++;
      kind.count++;
      if (apart > kind.ulps) kind.ulps = apart;
      this.chart?.add(trials, trial, outcome - 1, apart);
      let complexity = 0;
      for (let i = 0; i < variables.length && complexity < kind.complexity; i++) {
        const { width, isPosition } = variables[i]!;
        for (let at = trial * width; at < (trial + 1) * width; at++)
          complexity += isPosition ? readers[i]!(at) / 2 ** 40 : complexityOf(readers[i]!(at));
      }
      if (complexity < kind.complexity)
        Object.assign(kind, { complexity, simplest: trialAt(variables, trials, trial) });
    }
  }
}
