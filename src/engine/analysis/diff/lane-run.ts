// Runs a lane program on many inputs at once, as lists, through the ops' own evaluators and their kernels. Which lanes
// are undefined is kept beside the values, since marks that spread would keep the kernels from running.
import { Budget, evaluationOf } from '../../interpreter';
import { allocateCodes } from '../../ir';
import { StoredNumerics, plainReason } from '../../tensor';
import type { Precision, Tensor } from '../../tensor';
import type { Trap } from './dataflow';
import type { LaneProgram, Step } from './lane-program';

/** For each lane: 0 if it is defined, else the number of a reason. */
export type Poison = Uint8Array | undefined;

export interface Lanes {
  readonly tensor: Tensor;
  readonly poison: Poison;
  /** What its own op left undefined. */
  readonly marks?: Poison;
  readonly siblings?: readonly Lanes[];
}

const LAST_REASON = 255;

/** Where both have a reason, that of the first stands. */
function union(first: Poison, second: Poison): Poison {
  if (!first || !second || first === second) return first ?? second;
  const both = new Uint8Array(first.length);
  for (let i = 0; i < both.length; i++) both[i] = first[i]! || second[i]!;
  return both;
}

/** One function for each width, so that each sees arrays of one class. */
const CHOOSERS = {
  1(to: Uint8Array, by: Uint8Array, a: Uint8Array, b: Uint8Array): void {
    for (let i = 0; i < to.length; i++) to[i] = b[i]! ^ ((a[i]! ^ b[i]!) & -by[i]!);
  },
  2(to: Uint16Array, by: Uint8Array, a: Uint16Array, b: Uint16Array): void {
    for (let i = 0; i < to.length; i++) to[i] = b[i]! ^ ((a[i]! ^ b[i]!) & -by[i]!);
  },
  4(to: Uint32Array, by: Uint8Array, a: Uint32Array, b: Uint32Array): void {
    for (let i = 0; i < to.length; i++) to[i] = b[i]! ^ ((a[i]! ^ b[i]!) & -by[i]!);
  },
  8(to: BigUint64Array, by: Uint8Array, a: BigUint64Array, b: BigUint64Array): void {
    for (let i = 0; i < to.length; i++) to[i] = by[i] ? a[i]! : b[i]!;
  },
};

export class LaneRun {
  private readonly reasons: string[] = [];
  /** For each step, the steps that nothing needs after it. */
  private readonly dead: number[][];

  constructor(private readonly program: LaneProgram) {
    const { steps, sides } = program;
    const lastUses = steps.map((_, step) => step);
    steps.forEach(({ inputs }, step) => inputs.forEach((input) => (lastUses[input] = step)));
    const kept = new Set(
      sides.flatMap(({ results, traps }) => [
        ...results,
        ...traps.flatMap(({ value, guards }) => [value, ...guards.map(({ condition }) => condition)]),
      ]),
    );
    this.dead = steps.map(() => []);
    lastUses.forEach((last, step) => kept.has(step) || this.dead[last]!.push(step));
  }

  numberOf(reason: string): number {
    if (!this.reasons.includes(reason)) this.reasons.push(reason);
    return Math.min(this.reasons.indexOf(reason) + 1, LAST_REASON);
  }

  reasonOf(number: number): string {
    return this.reasons[number - 1]!;
  }

  /** Takes the marks off a tensor. */
  lanesOf({ undefinedElements: open, ...tensor }: Tensor, inherited?: Poison): Lanes {
    if (!open) return { tensor, poison: inherited };
    const numbers = Uint8Array.from(['', ...open.reasons], (reason, i) => i && this.numberOf(plainReason(reason)));
    const marks = new Uint8Array(open.marks.length);
    for (let i = 0; i < marks.length; i++) marks[i] = numbers[open.marks[i]!]!;
    return { tensor, poison: union(inherited, marks), marks };
  }

  private choose(step: Step, [condition, onTrue, onFalse]: readonly Lanes[], numerics: StoredNumerics): Lanes {
    const by = condition!.tensor.codes as Uint8Array;
    // Without rounding, one may be held in f64 and the other not.
    const isMixed = onTrue!.tensor.format.bits !== onFalse!.tensor.format.bits;
    const [a, b] = [onTrue!, onFalse!].map(({ tensor }) => (isMixed ? numerics.convert(tensor, step.element) : tensor));
    const codes = allocateCodes(a!.format, by.length);
    CHOOSERS[codes.BYTES_PER_ELEMENT as 1](codes as Uint8Array, by, a!.codes as Uint8Array, b!.codes as Uint8Array);
    const chosen = (onTrue!.poison ?? onFalse!.poison) && new Uint8Array(by.length);
    if (chosen) CHOOSERS[1](chosen, by, onTrue!.poison ?? chosen, onFalse!.poison ?? chosen);
    return { tensor: { ...a!, element: step.element, codes }, poison: union(condition!.poison, chosen) };
  }

  /** `leafOf` gives the lanes of arguments and constants. Only results, and what traps need, are kept. */
  run(leafOf: (step: number) => Lanes, precision: Precision, onValue?: (tensor: Tensor) => void): Lanes[] {
    const values: (Lanes | undefined)[] = [];
    const [numerics, budget] = [new StoredNumerics(precision), new Budget()];
    const compute = (step: Step, place: number): Lanes => {
      const inputs = step.inputs.map((input) => values[input]!);
      if (step.kind === 'argument' || step.kind === 'constant') return leafOf(place);
      if (step.kind === 'result') return inputs[0]!.siblings![step.position]!;
      if (step.kind === 'choice') return this.choose(step, inputs, numerics);
      const operands = step.operands.map((operand) =>
        typeof operand === 'number' ? values[operand]!.tensor : operand,
      );
      const evaluation = evaluationOf(step.op, operands, { ...step.side.environment, numerics, budget });
      const inherited = inputs.reduce<Poison>((sofar, { poison }) => union(sofar, poison), undefined);
      const siblings = step.definition.evaluate!(evaluation).map((tensor) => this.lanesOf(tensor, inherited));
      return { ...siblings[0]!, siblings };
    };
    this.program.steps.forEach((step, place) => {
      const lanes = (values[place] = compute(step, place));
      onValue?.(lanes.tensor);
      for (const dead of this.dead[place]!) values[dead] = undefined;
    });
    return values as Lanes[];
  }

  /** The lanes in which a side's whole run is undefined. */
  trapped(traps: readonly Trap<number>[], values: readonly Lanes[]): Poison {
    return traps.reduce<Poison>((sofar, { value, guards, cause }) => {
      const marks = typeof cause === 'string' ? values[value]!.poison : values[value]!.marks;
      if (!marks) return sofar;
      const numbers = new Uint8Array(LAST_REASON + 1);
      if (typeof cause === 'string') numbers.fill(this.numberOf(cause), 1);
      else for (const number of cause.map((reason) => this.numberOf(reason))) numbers[number] = number;
      const sprung = marks.map((mark) => numbers[mark]!);
      for (const { condition, holds } of guards) {
        const { codes } = values[condition]!.tensor;
        for (let i = 0; i < sprung.length; i++) if (Boolean(codes[i]) !== holds) sprung[i] = 0;
      }
      return union(sofar, sprung);
    }, undefined);
  }
}
