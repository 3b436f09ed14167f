// Compares two functions one element at a time, which stands for tensors of any values.
import { allocateCodes } from '../../ir';
import type { Codes } from '../../ir';
import { EvaluationError, requireFormat, undefinedReason, valueReader } from '../../tensor';
import type { Precision, Tensor } from '../../tensor';
import type { Pair } from './pair';
import { NotLanewise, dataflowOf } from './dataflow';
import { Domain } from './domain';
import { ElementJudge, Findings, LEFT_OUT, TIE, UNDEFINED, haveEqualCodes, isDifference } from './findings';
import { laneProgramOf } from './lane-program';
import type { LaneProgram, Places, Step } from './lane-program';
import { LaneRun } from './lane-run';
import type { Lanes } from './lane-run';
import { fillCodes, gather, listTensor } from './trials';
import type { Subject, Trials, Variable } from './trials';

type ArgumentStep = Extract<Step, { kind: 'argument' }>;

/** So many lanes are held against the whole runs before the program is trusted. */
const CHECKED_LANES = 4096;

/** Numbers the lanes so that those in which every constant is the same get the same number. */
function classesOf({ lanes, steps }: LaneProgram): { classOf: Uint32Array; firstLanes: number[] } {
  const classOf = new Uint32Array(lanes);
  let firstLanes = [0];
  for (const step of steps) {
    if (step.kind !== 'constant' || !step.places) continue;
    const { tensor, places } = step;
    const [codeNumbers, numbers] = [new Map<unknown, number>(), new Map<number, number>()];
    firstLanes = [];
    for (let lane = 0; lane < lanes; lane++) {
      const code = undefinedReason(tensor, places[lane]!) ?? tensor.codes[places[lane]!];
      if (!codeNumbers.has(code)) codeNumbers.set(code, codeNumbers.size);
      const key = codeNumbers.get(code)! * lanes + classOf[lane]!;
      if (!numbers.has(key)) numbers.set(key, firstLanes.push(lane) - 1);
      classOf[lane] = numbers.get(key)!;
    }
  }
  return { classOf, firstLanes };
}

function gathered({ element, format, codes, undefinedElements: open }: Tensor, places: Places): Tensor {
  const marks = open && Uint8Array.from(places, (place) => open.marks[place]!);
  return {
    ...listTensor(format, gather(format, codes, places), element),
    undefinedElements: open && { ...open, marks: marks! },
  };
}

export class ByLanes implements Subject {
  readonly variables: readonly Variable[];
  readonly batch: number;
  readonly limits: Subject['limits'];
  private readonly program: LaneProgram;
  private readonly runner: LaneRun;
  /** The step of each variable but the position. */
  private readonly leaves: readonly ArgumentStep[];
  private readonly classes: ReturnType<typeof classesOf>;
  private readonly splats = new Map<number, Lanes>();

  /** Throws `NotLanewise`. */
  constructor(private readonly pair: Pair) {
    const { sides, samples, held, domains } = pair;
    const program = laneProgramOf(
      sides,
      sides.map((side) => dataflowOf(side, samples, held)),
    );
    [this.program, this.runner, this.classes] = [program, new LaneRun(program), classesOf(program)];
    this.leaves = program.steps.filter((step) => step.kind === 'argument').toSorted((a, b) => a.position - b.position);
    const variables = this.leaves.map(({ position }, i): Variable => {
      const earlier = this.leaves.slice(0, i).filter((leaf) => leaf.position === position).length;
      const name = sides[0].arguments[position]!.name + '′'.repeat(earlier);
      return { name, format: samples[position]!.format, domain: domains[position]!, width: 1 };
    });
    const domain = Domain.below(this.positions);
    const position: Variable = { name: 'position', format: domain.format, domain, width: 1, isPosition: true };
    this.variables = this.positions > 1 ? [...variables, position] : variables;
    const slowdown = 2 ** Math.max(0, Math.ceil(Math.log2(program.steps.length / 256)));
    this.batch = 2 ** 16 / slowdown;
    this.limits = { atOnce: 2 ** 24, onRequest: 2 ** 32, search: 2 ** 20 / slowdown };
    this.checkAgainstWholeRuns();
  }

  /** How many kinds of position the constants make. */
  get positions(): number {
    return this.classes.firstLanes.length;
  }

  /** Whether an input is less than all of the arguments. */
  get standsForMore(): boolean {
    return this.program.lanes > 1 || this.pair.samples.some(({ codes }) => codes.length > 1);
  }

  /** A definition that wrongly calls its op lanewise must not lead to a proof. */
  private checkAgainstWholeRuns(): void {
    const { lanes: count, sides } = this.program;
    const checked = Math.min(count, CHECKED_LANES);
    const lanes = Uint32Array.from({ length: checked }, (_, i) => Math.floor((i * count) / checked));
    const columns = this.leaves.map(({ position, places }) => {
      const { format, codes } = this.pair.samples[position]!;
      return gather(
        format,
        codes,
        lanes.map((lane) => places[lane]!),
      );
    });
    const values = this.run({
      count: checked,
      columns: [...columns, lanes.map((lane) => this.classes.classOf[lane]!)],
    });
    const agree = sides.every(({ results }, side) => {
      const { results: tensors, trap } = this.pair.sampleRuns[side]!;
      return results.every((step, position) => {
        const [whole, { tensor, poison }] = [tensors[position]!, values[step]!];
        return lanes.every((lane, i) => {
          const index = lane % whole.codes.length;
          const isUndefined = undefinedReason(whole, index) !== undefined;
          if (trap !== undefined || (isUndefined && poison?.[i])) return true;
          return !isUndefined && !poison?.[i] && whole.codes[index] === tensor.codes[i];
        });
      });
    });
    if (!agree) throw new NotLanewise();
  }

  private leafOf(place: number, { count, columns }: Trials): Lanes {
    const step = this.program.steps[place]!;
    if (step.kind === 'argument') {
      const tensor = listTensor(requireFormat(step.element), columns[this.leaves.indexOf(step)]!, step.element);
      return { tensor, poison: undefined };
    }
    const { tensor, places } = step as Extract<Step, { kind: 'constant' }>;
    if (places && this.positions > 1) {
      const classes = columns.at(-1) as Uint32Array;
      return this.runner.lanesOf(
        gathered(
          tensor,
          classes.map((number) => places[this.classes.firstLanes[number]!]!),
        ),
      );
    }
    if (this.splats.get(place)?.tensor.codes.length !== count) {
      const index = places?.[0] ?? 0;
      const [codes, reason] = [allocateCodes(tensor.format, count), undefinedReason(tensor, index)];
      const undefinedElements =
        reason === undefined ? undefined : { reasons: [reason], marks: new Uint8Array(count).fill(1) };
      const splat = listTensor(tensor.format, fillCodes(codes, tensor.codes[index]!), step.element);
      this.splats.set(place, this.runner.lanesOf({ ...splat, undefinedElements }));
    }
    return this.splats.get(place)!;
  }

  private run(trials: Trials, precision: Precision = 'declared', onValue?: (tensor: Tensor) => void): Lanes[] {
    try {
      return this.runner.run((step) => this.leafOf(step, trials), precision, onValue);
    } catch (error) {
      throw error instanceof EvaluationError ? new NotLanewise() : error;
    }
  }

  compare(trials: Trials): Findings {
    const { runner, program } = this;
    const { count } = trials;
    const [values, findings] = [this.run(trials), new Findings(count)];
    const [trappedBefore, trappedAfter] = program.sides.map(({ traps }) => runner.trapped(traps, values));
    const [neighbours, midpoints, reasons] = [[] as number[], [] as number[], new Uint8Array(256)];
    program.sides[0].results.forEach((step, position) => {
      const [before, after] = [values[step]!, values[program.sides[1].results[position]!]!];
      const [a, b] = [before.tensor.codes, after.tensor.codes];
      const [poisonBefore, poisonAfter] = [before.poison, after.poison];
      if (!(trappedBefore ?? trappedAfter ?? poisonBefore ?? poisonAfter) && haveEqualCodes(a, b)) return;
      const judge = new ElementJudge(before.tensor, after.tensor, this.pair.rules);
      for (let i = 0; i < count; i++) {
        const reason = (trappedBefore?.[i] ?? 0) || (poisonBefore?.[i] ?? 0);
        if (reason !== 0) {
          findings.record(i, LEFT_OUT);
          reasons[reason] = 1;
        } else if (trappedAfter?.[i] || poisonAfter?.[i]) {
          findings.record(i, UNDEFINED);
        } else if (a[i] !== b[i]) {
          const outcome = judge.judge(i);
          if (outcome === 0) continue;
          if (judge.ulps === 1 && !isDifference(findings.outcomes?.[i] ?? 0)) {
            neighbours.push(i);
            midpoints.push(judge.before(i) / 2 + judge.after(i) / 2);
          }
          findings.record(i, outcome, judge.ulps);
        }
      }
    });
    reasons.forEach((isMet, number) => isMet && findings.leftOutReasons.add(runner.reasonOf(number)));
    if (neighbours.length > 0) this.markTies(trials, neighbours, midpoints, findings.outcomes!);
    return findings;
  }

  /** A tie is where some value on the way, rounded or not, lies just halfway between the two results. */
  private markTies({ columns }: Trials, lanes: number[], midpoints: number[], outcomes: Uint8Array): void {
    const count = lanes.length;
    const trials = { count, columns: this.variables.map(({ format }, i) => gather(format, columns[i]!, lanes)) };
    const look = (tensor: Tensor): void => {
      if (tensor.format.kind !== 'float') return;
      const read = valueReader(tensor);
      for (let i = 0; i < count; i++) if (Math.abs(read(i)) === Math.abs(midpoints[i]!)) outcomes[lanes[i]!] = TIE;
    };
    const splats = new Map(this.splats);
    this.run(trials, 'declared', look);
    try {
      this.run(trials, 'f64', look);
    } catch (error) {
      if (!(error instanceof NotLanewise)) throw error;
    }
    for (const [step, splat] of splats) this.splats.set(step, splat);
  }

  /**
   * Whole arguments in which one lane has this input, and that lane. The other elements repeat the input, or else are
   * the samples', in case the first function is undefined for it in another position.
   */
  *wholeInputs({ columns }: Trials): Generator<{ codes: Codes[]; lane: number; places: number[][] }, void, void> {
    const { leaves, pair, classes } = this;
    const wanted = this.positions > 1 ? columns.at(-1)![0] : 0;
    const isFree = (lane: number): boolean =>
      leaves.every(({ position, places }, i) =>
        leaves.every(
          (other, k) =>
            other.position !== position || other.places[lane] !== places[lane] || columns[k]![0] === columns[i]![0],
        ),
      );
    const lane = classes.classOf.findIndex((number, candidate) => number === wanted && isFree(candidate));
    if (lane < 0) return;
    const places = pair.samples.map((_, position) => [
      ...new Set(leaves.filter((leaf) => leaf.position === position).map((leaf) => leaf.places[lane]!)),
    ]);
    for (const repeats of [true, false]) {
      const codes = pair.samples.map((sample, position) => {
        if (pair.held[position]) return sample.codes;
        const first = leaves.findIndex((leaf) => leaf.position === position);
        return repeats && first >= 0 ? fillCodes(sample.codes.slice(), columns[first]![0]!) : sample.codes.slice();
      });
      leaves.forEach((leaf, i) => (codes[leaf.position]![leaf.places[lane]!] = columns[i]![0]!));
      yield { codes, lane, places };
    }
  }
}
