// Takes a loop nest through the kernels. Results that have the same taps go together, so padding is never read.
import { MX_BLOCK_SIZE } from '../../formats';
import { stridesOf } from '../indexing';
import { allTaps, tapsAt, turnsOf } from '../loop-nest';
import type { Loop, LoopNest, Taps, Window } from '../loop-nest';
import type { Setting } from './compiler';
import { Accumulation, Lanes } from './operations';
import type { Combination } from './operations';
import { sizeOf } from './pipeline';
import type { Workspace } from './workspace';

/** Bytes of a panel for each term. */
const PANEL = 32;
/** The panels that are in use stay in the second-level cache. */
const MOST_PANEL_BYTES = 192 * 2 ** 10;
/** Under a millisecond's work, after which comes a report. */
const TERMS_A_CALL = 2 ** 22;

export const lanesOf = (accumulation: Accumulation): Lanes =>
  accumulation === Accumulation.F64 ? Lanes.F64 : accumulation === Accumulation.I16 ? Lanes.I32 : Lanes.F32;

/** A parallel loop, with its step through the result. */
interface ResultLoop extends Loop {
  readonly to: number;
  readonly window?: Window;
}

/** Pairs of offsets, laid end to end. */
type Pairs = Int32Array;

function pairsAlong(size: number, firstStep: number, secondStep: number): Pairs {
  const pairs = new Int32Array(2 * size);
  for (let i = 0; i < size; i++) [pairs[2 * i], pairs[2 * i + 1]] = [i * firstStep, i * secondStep];
  return pairs;
}

/** The sum of one pair from each list, for every choice of them in row-major order. */
function sumsOfPairs(lists: readonly Pairs[]): Pairs {
  return lists.reduce((outer, inner) => {
    const sums = new Int32Array((outer.length * inner.length) / 2);
    for (let i = 0, place = 0; i < outer.length; i += 2) {
      for (let j = 0; j < inner.length; j += 2) {
        sums[place++] = outer[i]! + inner[j]!;
        sums[place++] = outer[i + 1]! + inner[j + 1]!;
      }
    }
    return sums;
  }, new Int32Array(2));
}

/** Rows of the result that have the same taps. */
interface Region {
  /** For each row loop, its positions: where they start in `a` and in the result. */
  readonly positions: readonly Pairs[];
  readonly taps: readonly Taps[];
}

function regionsOf(rows: readonly ResultLoop[], summed: readonly Loop[], size: number): Region[] {
  let regions: Region[] = [{ positions: [], taps: summed.map(allTaps) }];
  for (const { window, ...loop } of rows) {
    if (!window) {
      const along = pairsAlong(loop.size, loop.a * size, loop.to * size);
      regions = regions.map(({ positions, taps }) => ({ positions: [...positions, along], taps }));
      continue;
    }
    const groups = new Map<string, { own: Taps; pairs: number[] }>();
    for (let output = 0; output < loop.size; output++) {
      const own = tapsAt(window, summed[window.tap]!.size, output);
      const key = own.size > 0 ? `${own.first} ${own.size}` : '';
      if (!groups.has(key)) groups.set(key, { own, pairs: [] });
      groups.get(key)!.pairs.push(own.a * size, output * loop.to * size);
    }
    regions = regions.flatMap(({ positions, taps }) =>
      [...groups.values()].map(({ own, pairs }) => ({
        positions: [...positions, Int32Array.from(pairs)],
        taps: taps.with(window.tap, own),
      })),
    );
  }
  return regions;
}

/** A region as the kernels read it. */
interface RegionTables {
  readonly rows: number;
  readonly rowCount: number;
  readonly runs: number;
  readonly runCount: number;
  /** The terms of a run. Its steps count bytes. */
  readonly run: Loop;
}

/** `bSteps` has each summed loop's step through the second operand, in bytes. A run's steps must be `onlySteps`, if given. */
function tablesOf(
  workspace: Workspace,
  { positions, taps }: Region,
  size: number,
  bSteps: readonly number[],
  onlySteps?: Omit<Loop, 'size'>,
): RegionTables {
  const loops = taps
    .map(({ size: count, every, aStep }, i) => ({ size: count, a: aStep * size, b: every * bSteps[i]! }))
    .filter((loop) => loop.size !== 1);
  const run = { size: 1, ...(onlySteps ?? { a: loops.at(-1)?.a ?? 0, b: loops.at(-1)?.b ?? 0 }) };
  while (loops.at(-1)?.a === run.size * run.a && loops.at(-1)?.b === run.size * run.b) run.size *= loops.pop()!.size;
  const bStart = taps.reduce((start, { first }, i) => start + first * bSteps[i]!, 0);
  const starts = sumsOfPairs(loops.map((loop) => pairsAlong(loop.size, loop.a, loop.b)));
  const runCount = run.size === 0 ? 0 : starts.length / 2;
  const runs = new Int32Array(3 * runCount).fill(run.size);
  for (let i = 0; i < runCount; i++) [runs[3 * i], runs[3 * i + 1]] = [starts[2 * i]!, bStart + starts[2 * i + 1]!];
  const rows = sumsOfPairs(positions);
  return { rows: workspace.put(rows), rowCount: rows.length / 2, runs: workspace.put(runs), runCount, run };
}

/** The parallel loops, less those of a single turn. */
export function resultLoops({ parallel, windows = [] }: LoopNest): ResultLoop[] {
  const strides = stridesOf(parallel.map(({ size }) => size));
  return parallel
    .map((loop, i) => ({ ...loop, to: strides[i]!, window: windows.find(({ output }) => output === i) }))
    .filter(({ size, window }) => size !== 1 || window);
}

const ONE_COLUMN: ResultLoop = { size: 1, a: 0, b: 0, to: 1 };

/** Addresses in the workspace. */
interface Operands {
  readonly a: number;
  readonly b: number;
  readonly scales?: readonly number[];
  readonly totals: number;
  /** The totals hold what the sums start from. */
  readonly resumes: boolean;
}

/** Calls a kernel for each few rows of each region, and reports as it goes. */
export class Sweep {
  readonly size: number;
  /** The results that lie side by side in lanes. */
  readonly columns: ResultLoop;
  private readonly rows: readonly ResultLoop[];
  private readonly batches: readonly ResultLoop[];
  private done = 0;
  private reported = -Infinity;

  constructor(
    readonly setting: Setting,
    readonly nest: LoopNest,
    readonly accumulation: Accumulation,
    suitsLanes: (loop: Loop) => boolean,
  ) {
    const loops = resultLoops(nest);
    const last = loops.at(-1);
    this.size = sizeOf(lanesOf(accumulation));
    this.columns = last && !last.window && suitsLanes(last) ? loops.pop()! : ONE_COLUMN;
    this.rows = loops.filter(({ b }) => b === 0);
    this.batches = loops.filter(({ b }) => b !== 0);
  }

  regions(bSteps: readonly number[], onlySteps?: Omit<Loop, 'size'>): RegionTables[] {
    const regions = regionsOf(this.rows, this.nest.summed, this.size);
    return regions.map((region) => tablesOf(this.setting.workspace, region, this.size, bSteps, onlySteps));
  }

  /** For each turn of the loops that move through `b`. The offsets count bytes. */
  eachBatch(visit: (a: number, b: number, to: number) => void, depth = 0, a = 0, b = 0, to = 0): void {
    const loop = this.batches[depth];
    if (!loop) return visit(a * this.size, b * this.size, to * this.size);
    for (let i = 0; i < loop.size; i++)
      this.eachBatch(visit, depth + 1, a + i * loop.a, b + i * loop.b, to + i * loop.to);
  }

  eachRows(
    regions: readonly RegionTables[],
    columns: number,
    visit: (region: RegionTables, rows: number, count: number) => void,
  ): void {
    const { parallel, summed } = this.nest;
    const terms = Math.max(1, turnsOf(summed));
    const most = 4 * Math.ceil(TERMS_A_CALL / (4 * columns * terms));
    for (const region of regions) {
      for (let row = 0; row < region.rowCount; row += most) {
        if ((this.done - this.reported) * terms >= TERMS_A_CALL) {
          this.setting.progress(this.done / turnsOf(parallel));
          this.reported = this.done;
        }
        const count = Math.min(most, region.rowCount - row);
        visit(region, region.rows + 8 * row, count);
        this.done += count * columns;
      }
    }
  }
}

/** For results whose neighbours share no terms. */
export function fold(sweep: Sweep, combination: Combination, { a, b, totals, resumes }: Operands): void {
  const { setting, nest, accumulation, columns, size } = sweep;
  const { kernels } = setting.workspace;
  const regions = sweep.regions(nest.summed.map((loop) => loop.b * size));
  const most = 16 * Math.ceil(TERMS_A_CALL / (16 * Math.max(1, turnsOf(nest.summed))));
  sweep.eachBatch((aOffset, bOffset, toOffset) => {
    for (let column = 0; column < columns.size; column += most) {
      const [width, laneStep] = [Math.min(most, columns.size - column), columns.a * size];
      const [to, from, weights] = [
        totals + toOffset + column * size,
        a + aOffset + column * laneStep,
        b + bOffset + column * size,
      ];
      sweep.eachRows(regions, width, ({ runs, runCount, run }, rows, count) =>
        kernels.fold(
          accumulation,
          combination,
          to,
          width * size,
          resumes,
          rows,
          count,
          runs,
          runCount,
          from,
          run.a,
          laneStep,
          weights,
          run.b,
        ),
      );
    }
  });
}

/** For results whose neighbours share their first factors. */
export function multiply(sweep: Sweep, { a, b, scales, totals, resumes }: Operands): void {
  const { setting, nest, accumulation, columns, size } = sweep;
  const { workspace } = setting;
  const { kernels } = workspace;
  const termCount = turnsOf(nest.summed);
  const panelSteps = stridesOf(nest.summed.map((loop) => loop.size)).map((stride) => stride * PANEL);
  const regions = sweep.regions(panelSteps, { a: size, b: PANEL });

  const offsets = sumsOfPairs(nest.summed.map((loop) => pairsAlong(loop.size, loop.b * size, 0)));
  const termsEvery = (every: number): number => {
    const terms = new Int32Array(termCount / every);
    for (let k = 0; k < terms.length; k++) terms[k] = offsets[2 * k * every]! / every;
    return workspace.put(terms);
  };
  const [terms, blocks] = [termsEvery(1), scales ? termsEvery(MX_BLOCK_SIZE) : 0];
  const [panelLength, perPanel, columnStep] = [termCount * PANEL, PANEL / size, columns.b * size];
  const panelCount = Math.min(Math.ceil(MOST_PANEL_BYTES / panelLength), Math.ceil(columns.size / perPanel));
  const panels = workspace.allocate(panelCount * panelLength);
  const scalePanels = scales ? workspace.allocate((panelCount * panelLength) / MX_BLOCK_SIZE) : 0;

  sweep.eachBatch((aOffset, bOffset, toOffset) => {
    for (let column = 0; column < columns.size; column += panelCount * perPanel) {
      const [width, start] = [Math.min(panelCount * perPanel, columns.size - column), bOffset + column * columnStep];
      kernels.pack(size, panels, b + start, terms, termCount, width, columnStep);
      if (scales) {
        const [from, step] = [scales[1]! + start / MX_BLOCK_SIZE, columnStep / MX_BLOCK_SIZE];
        kernels.pack(size, scalePanels, from, blocks, termCount / MX_BLOCK_SIZE, width, step);
      }
      const [to, aScales] = [totals + toOffset + column * size, scales ? scales[0]! + aOffset / MX_BLOCK_SIZE : 0];
      sweep.eachRows(regions, width, ({ runs, runCount }, rows, count) =>
        kernels.multiply(
          accumulation,
          to,
          width * size,
          resumes,
          rows,
          count,
          runs,
          runCount,
          a + aOffset,
          panels,
          panelLength,
          aScales,
          scalePanels,
        ),
      );
    }
  });
}
