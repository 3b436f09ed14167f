// Steps that take a result through the kernels a chunk at a time, and the registers between them.
import { F32, F64, ROUNDING_MODES, holdsAllOf, roundExact } from '../../formats';
import type { FloatFormat, RoundingMode } from '../../formats';
import type { Kernels } from './compiled';
import { Lanes } from './operations';
import { NoKernel } from './workspace';
import type { Workspace } from './workspace';

/** Elements. A few registers of this length stay in the processor's cache. */
export const CHUNK = 4096;

export type Range = readonly [lowest: number, highest: number];
export const I32_RANGE: Range = [-(2 ** 31), 2 ** 31 - 1];
export const U32_RANGE: Range = [0, 2 ** 32 - 1];
const WHOLE_F32_RANGE: Range = [-(2 ** 24), 2 ** 24];

export const isInside = (range: Range | undefined, [lowest, highest]: Range): boolean =>
  range !== undefined && range[0] >= lowest && range[1] <= highest;

export const sizeOf = (lanes: Lanes): number => (lanes === Lanes.F64 ? 8 : 4);

/** One chunk of numbers, and what is known of them all. */
export interface Register {
  readonly lanes: Lanes;
  /** Steps read it afresh for each chunk, so it may move through a longer array. */
  address: number;
  /** They are whole numbers within it. */
  range?: Range;
  /** They are values of it. */
  format?: FloatFormat;
  readonly constant?: number;
}

type Stage = (count: number, first: number) => void;

export class Pipeline {
  readonly kernels: Kernels;
  /** A byte for each element of the chunk, set where the per-element path must take over. */
  readonly flags: number;
  isFlagged = false;
  private readonly stages: Stage[] = [];
  private readonly converted = new Map<Register, Register[]>();

  constructor(readonly workspace: Workspace) {
    this.kernels = workspace.kernels;
    this.flags = workspace.allocate(CHUNK);
    workspace.bytes.fill(0, this.flags, this.flags + CHUNK);
  }

  add(stage: Stage): void {
    this.stages.push(stage);
  }

  /** Adds a stage that fills a new register. */
  compute(
    lanes: Lanes,
    stage: (to: number, count: number, first: number) => void,
    facts?: Partial<Register>,
  ): Register {
    const register = { ...facts, lanes, address: this.workspace.allocate(CHUNK * sizeOf(lanes)) };
    this.add((count, first) => stage(register.address, count, first));
    return register;
  }

  runChunk(count: number, first: number): void {
    for (const stage of this.stages) stage(count, first);
  }

  /** Runs every chunk, and gives the address of all that a register held. */
  collect(register: Register, total: number): number {
    const size = sizeOf(register.lanes);
    const address = this.workspace.allocate(total * size);
    for (let first = 0; first < total; first += CHUNK) {
      register.address = address + first * size;
      this.runChunk(Math.min(CHUNK, total - first), first);
      if (this.isFlagged) throw new NoKernel();
    }
    return address;
  }

  /** Its lanes are filled only once a stage wants them. */
  constant(value: number): Register {
    const range = Number.isSafeInteger(value) && !Object.is(value, -0) ? ([value, value] as const) : undefined;
    const format = Object.is(Math.fround(value), value) ? F32 : F64;
    return { lanes: Lanes.F64, address: NaN, range, format, constant: value };
  }

  /** The narrowest lanes that hold all these exactly. */
  commonLanes(...registers: Register[]): Lanes {
    if (registers.every(({ range }) => isInside(range, I32_RANGE))) return Lanes.I32;
    return this.floatLanes(...registers);
  }

  floatLanes(...registers: Register[]): Lanes {
    const fitsF32 = ({ lanes, format, range }: Register): boolean =>
      lanes === Lanes.F32 || (format !== undefined && holdsAllOf(F32, format)) || isInside(range, WHOLE_F32_RANGE);
    return registers.every(fitsF32) ? Lanes.F32 : Lanes.F64;
  }

  /** The same numbers in other lanes. If those cannot hold them, f32 rounds to nearest even and i32 keeps the low bits. */
  inLanes(register: Register, lanes: Lanes): Register {
    const isSame = register.lanes === lanes || (register.lanes === Lanes.U32 && lanes === Lanes.I32);
    if (isSame && register.constant === undefined) return register;
    const known = this.converted.get(register) ?? [];
    this.converted.set(register, known);
    return (known[lanes] ??= this.convert(register, lanes));
  }

  private convert(source: Register, lanes: Lanes): Register {
    const { range, format, constant } = source;
    if (constant !== undefined) {
      const address = this.workspace.allocate(CHUNK * sizeOf(lanes));
      const View = lanes === Lanes.F64 ? Float64Array : lanes === Lanes.F32 ? Float32Array : Int32Array;
      new View(this.workspace.bytes.buffer, address, CHUNK).fill(constant);
      return { lanes, address, range, format };
    }
    const isDirect =
      source.lanes === Lanes.F64 || lanes === Lanes.F64 || source.lanes === Lanes.I32 || isInside(range, I32_RANGE);
    const from = isDirect ? source : this.inLanes(source, Lanes.F64);
    const fromLanes = from.lanes === Lanes.U32 && isInside(range, I32_RANGE) ? Lanes.I32 : from.lanes;
    const stage = (to: number, count: number): void =>
      this.kernels.changeLanes(fromLanes, lanes, to, from.address, count);
    return this.compute(lanes, stage, lanes === Lanes.F64 ? { range, format } : {});
  }

  /** A stage that flags each element that is NaN or out of bounds. */
  checker(register: Register, bounds: Range): (count: number) => void {
    const lanes = this.commonLanes(register);
    const [lowest, highest] =
      lanes === Lanes.I32
        ? [Math.max(Math.ceil(bounds[0]), I32_RANGE[0]), Math.min(Math.floor(bounds[1]), I32_RANGE[1])]
        : bounds;
    const isExact = lanes === Lanes.I32 ? lowest <= highest : bounds.every((bound) => Math.fround(bound) === bound);
    const [inLanes, checked] = isExact
      ? [lanes, this.inLanes(register, lanes)]
      : [Lanes.F64, this.inLanes(register, Lanes.F64)];
    return (count) => {
      if (this.kernels.flagOutside(inLanes, this.flags, checked.address, count, lowest, highest)) this.isFlagged = true;
    };
  }

  within(register: Register, bounds: Range): Register {
    const { range } = register;
    if (isInside(range, bounds)) return register;
    this.add(this.checker(register, bounds));
    // Flagged elements are computed again, so from here on the rest are all that count.
    if (range) register.range = [Math.max(range[0], bounds[0]), Math.min(range[1], bounds[1])];
    return register;
  }

  /**
   * Rounds to a float, and flags the numbers for which that is undefined or unusual. An overflow that gives NaN gives a
   * signed infinity instead if it is `toBeEncoded`, since that NaN keeps its sign.
   */
  round(source: Register, format: FloatFormat, mode: RoundingMode, toBeEncoded = false): Register {
    const isHeld = source.format !== undefined && holdsAllOf(format, source.format);
    if (format === F64 || isHeld) return source;
    if (format === F32 && mode === 'to_nearest_even') return this.inLanes(source, Lanes.F32);
    if (!holdsAllOf(F32, format)) throw new NoKernel();
    const x = this.inLanes(source, Lanes.F64);
    const largest = format.specials === 'finite' || !mode.startsWith('to_nearest') ? Number.MAX_VALUE : Infinity;
    const lowest = format.signed ? -largest : format.hasSubnormals ? 0 : format.minPositive;
    if (lowest !== -Infinity) this.add(this.checker(x, [lowest, largest]));
    const [above, below] = [1, -1].map((sign) => {
      const { value } = roundExact(format, sign * 4 * format.max, { mode, saturate: false });
      return toBeEncoded && Number.isNaN(value) ? sign * Infinity : value;
    }) as [number, number];
    const { mantissaBits, minNormal, max } = format;
    const [rounding, zero] = [ROUNDING_MODES.indexOf(mode), format.hasNegativeZero ? -0 : 0];
    const stage = (to: number, count: number): void =>
      this.kernels.round(rounding, to, x.address, 8 * count, mantissaBits, minNormal, max, above, below, zero);
    return this.compute(Lanes.F64, stage, { format });
  }
}
