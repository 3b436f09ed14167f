// Inputs for a space that is too large to try: first where rounding goes wrong, and then at random. They are seeded, so
// that a link gives the same verdict wherever it is opened.
import {
  MX_BLOCK_SIZE,
  createRandom,
  decode,
  exponentOf,
  isWholeFormat,
  lowestOf,
  powerOfTwo,
  randomInteger,
  randomNormal,
  spacingAt,
} from '../../formats';
import type { Format, Random } from '../../formats';
import { storedElement } from '../../interpreter';
import { codeAt, formatOf, setCode, valuesDefinedBy } from '../../ir';
import type { Attribute, Codes } from '../../ir';
import type { Side } from './side';
import { codesNear, copyCodes, emptyTrials, readerOf } from './trials';
import type { Subject, Trials, Variable } from './trials';

const MOST_CONSTANTS = 32;
/** Of a wide format, only so many steps at each end of a binade are aimed at. */
const STEPS_AT_AN_END = 4;
const EVERY_STEP_UP_TO = 16;
const SPECIALS = [0, -0, 1, -1, 2, 0.5, 3, Infinity, -Infinity, NaN];

/** A format's limits, the threshold of its overflow, and ties and values throughout its range. All are positive. */
function landmarksOf(format: Format): number[] {
  if (format.kind === 'integer') {
    const powers = Array.from({ length: format.bits + 1 }, (_, bit) => powerOfTwo(bit));
    const unit = spacingAt(format, 0);
    return [0, 3, 5, 6, 7, ...powers].flatMap((x) =>
      [x - 1, x - 0.5, x, x + 0.5, x + 1].map((near) => Math.abs(near) * unit),
    );
  }
  const steps = 2 ** format.mantissaBits;
  const ends = Array.from({ length: STEPS_AT_AN_END }, (_, step) => [step, steps - 1 - step]).flat();
  const chosen = steps <= EVERY_STEP_UP_TO ? [...Array(steps).keys()] : [...ends, steps / 2];
  const found = [format.minPositive / 2];
  for (let exponent = format.minExponent - 1; exponent <= format.maxExponent; exponent++) {
    const isFar =
      format.bits > 16 &&
      Math.min(exponent - format.minExponent, Math.abs(exponent) / 16, format.maxExponent - exponent) > 2;
    const [start, gap] = [exponent < format.minExponent ? 0 : powerOfTwo(exponent), spacingAt(format, exponent)];
    for (const step of isFar ? [0] : chosen) found.push(start + step * gap, start + (step + 0.5) * gap);
  }
  return found;
}

function numbersIn(attribute: Attribute): number[] {
  if (attribute.kind === 'float' || attribute.kind === 'integer') return [Number(attribute.value)];
  const format = attribute.kind === 'elements' && !attribute.resource ? formatOf(attribute.type.element) : undefined;
  const codes = (attribute.kind === 'elements' && format && attribute.codes) || new Uint8Array();
  return Array.from({ length: Math.min(codes.length, STEPS_AT_AN_END) }, (_, i) => decode(format!, codeAt(codes, i)));
}

/** Where the two functions may go wrong. */
export class Aims {
  /** The narrowest first. */
  readonly formats: readonly Format[];
  private readonly landmarks: readonly (readonly number[])[];
  private readonly constants: readonly number[];
  private readonly limits: readonly number[];
  private readonly random: Random = createRandom(0);

  constructor(sides: readonly Side[]) {
    const ops = sides.flatMap((side) => side.ops);
    const formats = ops.flatMap(valuesDefinedBy).flatMap(({ type }) => formatOf(storedElement(type)) ?? []);
    this.formats = [...new Set(formats)].filter(({ bits }) => bits > 1).toSorted((a, b) => a.bits - b.bits);
    this.landmarks = this.formats.map(landmarksOf);
    const constants = ops.flatMap((op) => [...op.attributes.values()].flatMap(numbersIn));
    this.constants = [...new Set([1, ...constants])]
      .filter((x) => x !== 0 && Number.isFinite(x))
      .slice(0, MOST_CONSTANTS);
    this.limits = this.formats.flatMap((it) => [
      it.max,
      lowestOf(it),
      it.kind === 'float' ? it.minNormal : 1,
      spacingAt(it, -Infinity),
    ]);
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.random() * items.length)]!;
  }

  private signed(x: number): number {
    return this.random() < 0.3 ? -x : x;
  }

  private landmark(): number {
    return this.signed(this.landmarks.length > 0 ? this.pick(this.pick(this.landmarks)) : 1);
  }

  /** A landmark, as it is or such that a constant or `other` takes it there. */
  private aimed(other: number): number {
    const [roll, x] = [this.random(), this.landmark()];
    if (roll < 0.08) return this.pick(SPECIALS);
    if (roll < 0.14) return this.signed(this.pick(this.limits) ?? 1);
    if (roll < 0.22) return this.signed(this.pick(this.constants));
    if (roll < 0.6) return x;
    const by = this.random() < 0.5 && Number.isFinite(other) ? other : this.pick(this.constants);
    if (roll < 0.66) return this.signed(by);
    return roll < 0.78 ? x * by : roll < 0.9 ? x / by : x - this.signed(by);
  }

  /** Values near 1 times a power of two, since one NaN or one huge element would hide all else in a sum. */
  private fillTensor(values: Float64Array, format: Format): void {
    const { random } = this;
    const [style, spread] = [randomInteger(random, 0, 5), isWholeFormat(format) ? Math.min(format.max / 3, 40) : 1];
    const scale = spread * (random() < 0.5 ? 1 : powerOfTwo(randomInteger(random, -12, 12)));
    const narrow = this.landmarks[0] ?? [1];
    if (style === 0) return void values.fill(this.aimed(NaN));
    for (let i = 0; i < values.length; i++)
      values[i] =
        style === 1 ? this.aimed(NaN) : scale * (style < 4 ? randomNormal(random) : this.signed(this.pick(narrow)));
    if (style === 2) values[randomInteger(random, 0, values.length - 1)] = this.aimed(NaN);
    if (style !== 5) return;
    // A block's scale turns on its largest element, and rules part ways beside a power of two.
    for (let start = 0; start < values.length; start += MX_BLOCK_SIZE) {
      const block = values.subarray(start, start + MX_BLOCK_SIZE);
      const power = powerOfTwo(exponentOf(block.reduce((most, x) => Math.max(most, Math.abs(x)), scale)) + 1);
      block[randomInteger(random, 0, block.length - 1)] = power * this.pick([1, 1, 1.5, 1.75, 1.875, 2]);
    }
  }

  /** Rounds the values, and moves some of them to a neighbour. */
  private encode({ format }: Variable, values: Float64Array): Codes {
    const codes = codesNear(format, values);
    const mask = 2 ** Math.min(format.bits, 32) - 1;
    for (let i = 0; i < codes.length; i++) {
      const roll = this.random();
      if (roll > 0.4 || values[i] === 0) continue;
      const nudge = roll < 0.2 ? 1 : -1;
      if (codes instanceof BigUint64Array) codes[i] = BigInt.asUintN(format.bits, codes[i]! + BigInt(nudge));
      else codes[i] = (codes[i]! + nudge) & mask;
    }
    return codes;
  }

  private draw({ domain }: Variable, codes: Codes, index: number): void {
    const word = (): bigint => BigInt(this.random() * 2 ** 32);
    if (domain.size <= 2 ** 32) domain.write(codes, index, Math.floor(this.random() * domain.size));
    else setCode(codes, index, domain.codeAt(((word() << 32n) | word()) % domain.count));
  }

  /** Later variables come first, so that an earlier one can aim through them, as through its scale. */
  private fill(variables: readonly Variable[], { count, columns }: Trials, isAimed: boolean): void {
    let other: (trial: number) => number = () => NaN;
    for (const [position, variable] of [...variables.entries()].toReversed()) {
      const [{ format, domain, width, suited, isPosition }, codes] = [variable, columns[position]!];
      const isDrawn = !isAimed || isPosition === true;
      if (!isDrawn) {
        const values = new Float64Array(codes.length);
        for (let trial = 0; trial < count; trial++) {
          if (width === 1) values[trial] = this.aimed(other(trial));
          else this.fillTensor(values.subarray(trial * width, (trial + 1) * width), format);
        }
        copyCodes(codes, 0, this.encode(variable, values));
      }
      for (let trial = 0; trial < count; trial++) {
        const isAnyCode = isDrawn || (format.bits <= 8 && this.random() < 0.25);
        if (suited && this.random() < 0.7) copyCodes(codes, trial * width, suited);
        else if (isAnyCode || !domain.isWhole)
          for (let i = trial * width; i < (trial + 1) * width; i++)
            if (isAnyCode || domain.rankOf(codes[i]!) < 0) this.draw(variable, codes, i);
      }
      if (width === 1 && !isPosition) other = readerOf(format, codes);
    }
  }

  /** Three quarters are aimed. */
  *inputs({ variables, batch, limits: { search } }: Subject): Generator<Trials, void, void> {
    const size = Math.min(batch, Math.ceil(search / 4));
    for (let done = 0; done < search; done += size) {
      const trials = emptyTrials(variables, Math.min(size, search - done));
      this.fill(variables, trials, done < 0.75 * search);
      yield trials;
    }
  }
}
