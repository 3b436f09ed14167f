// Whether two elements count as equal, and how they differ if not.
import { rankOf } from '../../formats';
import type { Format } from '../../formats';
import { codeAt } from '../../ir';
import type { Codes } from '../../ir';
import { unscaledReader } from '../../tensor';
import type { Tensor } from '../../tensor';
import { DIFFERENCE_KINDS } from './verdict';
import type { DifferenceKind, Tolerance } from './verdict';

/** What became of an input: 0 if the results are equal, or else 1 + the place of a kind, or one of these. */
export const LEFT_OUT = 100;
/** A run stopped, so nothing is known. */
export const STOPPED = 101;

export const outcomeOf = (kind: DifferenceKind): number => DIFFERENCE_KINDS.indexOf(kind) + 1;
export const isDifference = (outcome: number): boolean => outcome > 0 && outcome < LEFT_OUT;

export const [TIE, OTHER, SUBNORMAL, OVERFLOW, UNDEFINED, NAN, ZERO_SIGN] = (
  ['tie', 'other', 'subnormal', 'overflow', 'undefined', 'nan', 'zero-sign'] as const
).map(outcomeOf) as [number, number, number, number, number, number, number];

/** For a batch of inputs. */
export class Findings {
  /** Absent while all results are equal, as they mostly are. */
  outcomes: Uint8Array | undefined;
  ulps: Float64Array | undefined;
  readonly leftOutReasons = new Set<string>();
  stop: string | undefined;

  constructor(private readonly count: number) {}

  /** An input's first difference stands, whatever its other results do. */
  record(trial: number, outcome: number, ulps = 0): void {
    const outcomes = (this.outcomes ??= new Uint8Array(this.count));
    if (ulps > 0) (this.ulps ??= new Float64Array(this.count))[trial] = Math.max(ulps, this.ulps?.[trial] ?? 0);
    if (!isDifference(outcomes[trial]!)) outcomes[trial] = outcome;
  }
}

export function haveEqualCodes(a: Codes, b: Codes): boolean {
  const fitsWords = a.byteLength % 4 === 0 && a.byteOffset % 4 === 0 && b.byteOffset % 4 === 0;
  if (!fitsWords) return a.every((code: number | bigint, i: number) => code === b[i]);
  const x = new Int32Array(a.buffer, a.byteOffset, a.byteLength / 4);
  const y = new Int32Array(b.buffer, b.byteOffset, b.byteLength / 4);
  for (let i = 0; i < x.length; i++) if (x[i] !== y[i]) return false;
  return true;
}

function distanceReader(format: Format, a: Codes, b: Codes): (index: number) => number {
  if (a instanceof BigUint64Array || b instanceof BigUint64Array)
    return (i) => Math.abs(Number(rankOf(format, codeAt(a, i)) - rankOf(format, codeAt(b, i))));
  const sign = 2 ** (format.bits - Number(format.signed));
  const rank =
    format.kind === 'float'
      ? (code: number): number => (code < sign ? code : sign - code)
      : (code: number): number => (code < sign ? code : code - 2 * sign);
  return (i) => Math.abs(rank(a[i]!) - rank(b[i]!));
}

/** Compares the elements of two results of one format. Ties are told from other differences later. */
export class ElementJudge {
  /** The steps between the elements that were last judged; 0 unless both are finite. */
  ulps = 0;
  readonly before: (index: number) => number;
  readonly after: (index: number) => number;
  private readonly format: Format;
  private readonly distance: (index: number) => number;

  constructor(
    before: Tensor,
    after: Tensor,
    private readonly tolerance: Tolerance,
  ) {
    [this.format, this.before, this.after] = [before.format, unscaledReader(before), unscaledReader(after)];
    this.distance = distanceReader(before.format, before.codes, after.codes);
  }

  /** For elements whose codes differ. */
  judge(index: number): number {
    const { format, tolerance } = this;
    const x = this.before(index);
    const y = this.after(index);
    this.ulps = 0;
    if (Number.isNaN(x) && Number.isNaN(y)) return tolerance.nansEqual ? 0 : NAN;
    if (Number.isNaN(x) || Number.isNaN(y)) {
      const overflowsToNan = format.kind === 'float' && format.specials !== 'ieee';
      return overflowsToNan && Math.abs(Number.isNaN(x) ? y : x) === format.max ? OVERFLOW : NAN;
    }
    if (!Number.isFinite(x) || !Number.isFinite(y)) return OVERFLOW;
    if (x === 0 && y === 0) return tolerance.zerosEqual ? 0 : ZERO_SIGN;
    this.ulps = this.distance(index);
    // True and false are never near each other.
    if (this.ulps <= tolerance.ulps && format.bits > 1) return 0;
    return format.kind === 'float' && Math.min(Math.abs(x), Math.abs(y)) < format.minNormal ? SUBNORMAL : OTHER;
  }
}
