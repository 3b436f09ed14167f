// Follows a recipe for one element.
import {
  E8M0,
  MX_BLOCK_SIZE,
  NEAREST_EVEN,
  SATURATING,
  blockOf,
  createScaleChooser,
  decode,
  integerOfCode,
  isWholeFormat,
  parseDecimal,
  ratio,
  scaleCode,
} from '../../formats';
import type { Format, RoundingPolicy } from '../../formats';
import { codeAt, scaleRuleOf } from '../../ir';
import { unscaledReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import type { Place, Recording, RoundingRecord } from './recording';
import { movedFrom } from './replay';
import type { Replay } from './replay';
import { roundingStep } from './steps';

/** The scale that its rule gave a block, for the element that has its largest magnitude. */
interface ChosenScale {
  readonly largest: number;
  readonly scale: number;
}

export type Derivation =
  | { readonly kind: 'rounded'; readonly block?: ChosenScale }
  | { readonly kind: 'scale'; readonly block: ChosenScale }
  /** `unwrapped` is what the op gave, where only its low bits are stored. */
  | { readonly kind: 'integer'; readonly unwrapped?: bigint }
  | { readonly kind: 'constant'; readonly isSplat: boolean }
  | { readonly kind: 'copied' | 'copied-scale' | 'bits' };

interface Trace {
  readonly derivation: Derivation;
  /** Worked out afresh, so it must be the stored one. */
  readonly code: bigint;
  readonly copiedFrom?: Place;
}

/** Whether a move kept an element as it was. It rounds afresh where it changes the type or mixes the scales of blocks. */
export function isCopy({ tensor: source, index: from }: Place, result: Tensor, index: number): boolean {
  return (
    source.codes[from] === result.codes[index] && source.scales?.[blockOf(from)] === result.scales?.[blockOf(index)]
  );
}

export class ElementTracer {
  constructor(
    private readonly replay: Replay,
    private readonly recording: Recording,
  ) {
    replay.numerics.recording = recording;
  }

  trace(result: Tensor, index: number): Trace {
    const { replay } = this;
    const { format } = result;
    const recipe = replay.innerRecipe;
    if (recipe.kind === 'move') {
      const source = movedFrom(recipe, index);
      const rounded = replay.numerics.recipes.get(source.tensor);
      if (rounded?.kind === 'reals') return this.store({ x: rounded.compute(source.index) }, format, rounded.policy);
      if (isCopy(source, result, index)) return this.copy(source);
    }
    const numbers = replay.numbersOf(recipe);
    if (numbers && replay.recipe.kind === 'scale') return this.scale(numbers, replay.recipe.packed, index);
    if (numbers && (result.scales || replay.recipe.kind === 'data')) return this.quantize(numbers, result, index);
    switch (recipe.kind) {
      case 'reals':
      case 'move':
        return this.store({ x: numbers!(index) }, format, 'policy' in recipe ? recipe.policy : NEAREST_EVEN);
      case 'convert':
        return this.store(this.converted(recipe.source, recipe.signed, index), format, recipe.policy);
      case 'integers': {
        const integer = BigInt(recipe.compute(index));
        const code = BigInt.asUintN(format.bits, integer);
        const fits =
          format.kind === 'integer' &&
          (format.bits === 1 ? integer >= -1n && integer <= 1n : integerOfCode(format, code) === integer);
        return { derivation: { kind: 'integer', unwrapped: fits ? undefined : integer }, code };
      }
      case 'codes':
        return { derivation: { kind: 'bits' }, code: recipe.compute(index) };
      case 'constant': {
        const codes = recipe.attribute.codes!;
        const isSplat = codes.length < result.codes.length;
        const code = codeAt(codes, isSplat ? 0 : index);
        this.recordLiteral(recipe.attribute.written, index, format, code);
        return { derivation: { kind: 'constant', isSplat }, code };
      }
      case 'pack':
        this.recording.read(recipe.scale, blockOf(index));
        return this.copy({ tensor: recipe.data, index });
      case 'data':
        return this.copy({ tensor: recipe.packed, index });
      case 'scale':
        this.recording.read(recipe.packed, index * MX_BLOCK_SIZE);
        return { derivation: { kind: 'copied-scale' }, code: BigInt(recipe.packed.scales![index]!) };
    }
  }

  /** The step from a decimal to its code. It is left out in the rare case that the parser chose another code. */
  private recordLiteral(written: Float64Array | undefined, index: number, format: Format, code: bigint): void {
    const x = written?.[index % written.length] ?? NaN;
    if (!Number.isFinite(x) || x === decode(format, code)) return;
    // The shortest decimal of an f64 is the one that was written, up to 15 digits.
    const record = {
      kind: 'rounding',
      operation: { x: parseDecimal(String(x))! },
      format,
      policy: NEAREST_EVEN,
    } as const;
    if (roundingStep(record).code === code) this.recording.steps.push(record);
  }

  private copy(source: Place): Trace {
    this.recording.read(source.tensor, source.index);
    return { derivation: { kind: 'copied' }, code: codeAt(source.tensor.codes, source.index), copiedFrom: source };
  }

  private converted(source: Tensor, signed: boolean, index: number): RoundingRecord['operation'] {
    const { format, scales } = source;
    const { numerics } = this.replay;
    if (isWholeFormat(format)) return { x: ratio(numerics.integers(source, signed)(index)) };
    const x = numerics.reals(source)(index);
    if (!scales) return { x };
    return { operator: 'multiply', a: unscaledReader(source)(index), b: decode(E8M0, BigInt(scales[blockOf(index)]!)) };
  }

  /** Storing what the last step gave, in the format that it gave it in, is no step of its own. */
  private store(operation: RoundingRecord['operation'], format: Format, policy: RoundingPolicy): Trace {
    const record = { kind: 'rounding', operation, format, policy } as const;
    const { code, rule } = roundingStep(record);
    const { steps } = this.recording;
    const changesNothing = 'x' in operation && (rule === 'exact' || rule === 'nan');
    if (!changesNothing || steps.at(-1)?.format !== format) steps.push(record);
    return { derivation: { kind: 'rounded' }, code };
  }

  private chooseScale(numbers: Reader, { format, element }: Tensor, block: number): ChosenScale {
    const first = block * MX_BLOCK_SIZE;
    const largest = Math.max(...Array.from({ length: MX_BLOCK_SIZE }, (_, k) => Math.abs(numbers(first + k))));
    return { largest, scale: createScaleChooser(format, scaleRuleOf(element))(largest) };
  }

  private scale(numbers: Reader, packed: Tensor, index: number): Trace {
    const block = this.chooseScale(numbers, packed, index);
    return { derivation: { kind: 'scale', block }, code: BigInt(scaleCode(block.scale)) };
  }

  private quantize(numbers: Reader, result: Tensor, index: number): Trace {
    const number = numbers(index);
    // The rest of the block only sets the scale, and would bury this element's own story.
    this.replay.numerics.recording = undefined;
    const block = this.chooseScale(numbers, result, blockOf(index));
    const { code } = this.store({ operator: 'divide', a: number, b: block.scale }, result.format, SATURATING);
    return { derivation: { kind: 'rounded', block }, code };
  }
}
