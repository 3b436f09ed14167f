// Seeded values for constants whose data was left out. Each is scaled by how the program uses it, so that a layer's
// output is about as large as its input. Links hold only the seed, so what is drawn here must never change.
import { SATURATING, createRandom, isWholeFormat } from '../../formats';
import type { Format, Random } from '../../formats';
import { DYNAMIC, elementCount, elementOf, formatOf, shapeOf, walk } from '../../ir';
import type { Codes, Operation, Shape, ShapedType, Value } from '../../ir';
import { operandSpecAt, suggestScale } from '../../opdef';
import type { Registry } from '../../opdef';
import { StoredNumerics, requireFormat } from '../../tensor';
import { automaticValues } from '../arguments/generate';
import { needOf } from '../arguments/uses';
import type { Need, Use } from '../arguments/uses';

/** How a stand-in is drawn. */
export type Recipe =
  /** Bell-shaped around zero. */
  | { readonly kind: 'centered'; readonly deviation: number }
  /** Positive, within a quarter of `level`: a scale, a gain or a variance. */
  | { readonly kind: 'level'; readonly level: number }
  /** As an argument with this need would be: indices, multipliers and all other integers. */
  | { readonly kind: 'argument'; readonly need: Need | undefined };

const BIAS_DEVIATION = 0.1;
/** Of generated integers, which are even from -100 to 100. */
const INTEGER_DEVIATION = 58;

const sizesOf = ({ type }: Value): Shape => shapeOf(type)?.map((size) => (size === DYNAMIC ? 1 : size)) ?? [];

/** Who uses each value of a module, and which ops compute with constants alone. */
export class ConstantFlow {
  private readonly users = new Map<Value, Use[]>();
  private readonly folded = new Set<Operation | undefined>();

  constructor(
    module: Operation,
    private readonly ops: Registry,
  ) {
    walk(module, (op) => {
      op.operands.forEach((value, position) => {
        const use = { op, position, keepsShape: false };
        if (!this.users.get(value)?.push(use)) this.users.set(value, [use]);
      });
      if (op.operands.every(({ definingOp }) => this.folded.has(definingOp))) this.folded.add(op);
    });
  }

  /** Nearest first. A weight is followed while it is only being prepared: reshaped, cast, scaled or added to. */
  private usesOf(results: readonly Value[]): Use[] {
    const [reached, uses] = [new Set(results), [] as Use[]];
    for (const value of reached) {
      for (const use of this.users.get(value) ?? []) {
        uses.push(use);
        if (this.folded.has(use.op) && this.fanInOf(use) <= 1) for (const result of use.op.results) reached.add(result);
      }
    }
    return uses;
  }

  /** Zero where the op does not multiply by the operand. */
  private fanInOf({ op, position }: Use): number {
    const spec = operandSpecAt(op, this.ops.get(op.name)?.operands ?? [], position);
    return spec?.fanIn?.(sizesOf(op.operands[position]!)) ?? 0;
  }

  private appliesScale(use: Use): boolean {
    const operands = this.ops.get(use.op.name)?.operands ?? [];
    return this.fanInOf(use) === 1 || operands.some(({ suggest }) => suggest === suggestScale);
  }

  /** The format of the constant that the other factor of a product was made from. */
  private scaledFormat({ op, position }: Use): Format | undefined {
    let value = op.operands[position === 0 ? 1 : 0];
    while (this.folded.has(value?.definingOp) && value?.definingOp?.operands[0]) value = value.definingOp.operands[0];
    return value && formatOf(elementOf(value.type));
  }

  recipeFor({ results }: Operation, { element, shape = [] }: ShapedType): Recipe {
    const [format, uses] = [requireFormat(element), this.usesOf(results)];
    const need = needOf(uses, this.ops, sizesOf);
    const allowsOne = need?.kind !== 'values' && (need?.kind !== 'range' || (need.min < 1 && need.max > 1));
    if (isWholeFormat(format) || need?.isWhole || !allowsOne) return { kind: 'argument', need };

    const sizes = shape.filter((size) => size !== 1);
    const fanIn = uses.reduce((most, use) => Math.max(most, this.fanInOf(use)), 1);
    const scaling = uses.find((use) => this.appliesScale(use));
    if (need?.kind === 'scale' || (scaling && sizes.length <= 1)) {
      // The scale of quantized weights makes up for their range, and for the length of the sum.
      const scaled = scaling && this.scaledFormat(scaling);
      if (!scaled || scaled.bits > 8) return { kind: 'level', level: 1 };
      return { kind: 'level', level: 1 / (Math.sqrt(fanIn) * (isWholeFormat(scaled) ? INTEGER_DEVIATION : 1)) };
    }
    if (need && fanIn === 1) return { kind: 'level', level: 1 };
    if (scaling && format.bits <= 8) return { kind: 'centered', deviation: 1 };
    // Where no op says how many products it adds, the first axis is taken to be that of the outputs.
    const terms = fanIn > 1 ? fanIn : elementCount(sizes.slice(1));
    const deviation = terms > 1 ? 1 / Math.sqrt(terms) : BIAS_DEVIATION;
    const least = format.kind === 'float' ? format.minPositive : 2 ** -format.fractionBits;
    return { kind: 'centered', deviation: Math.max(deviation, least) };
  }
}

/** FNV-1a, so that a constant's values follow from its name and not from its place. */
function streamOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** Of variance 1. Unlike a normal draw it is bounded, and calls no library function whose last bit may differ. */
const bell = (random: Random): number => 2 * (random() + random() + random()) - 3;

export function drawStandIn({ element, shape = [] }: ShapedType, recipe: Recipe, seed: number, name: string): Codes {
  const [numerics, random] = [new StoredNumerics(), createRandom(seed, streamOf(name))];
  // A block-scaled constant has its scales in its type.
  const layout = { element: element.kind === 'block-scaled' ? element.valueType : element, shape };
  if (recipe.kind === 'argument') return automaticValues(numerics, layout, recipe.need, random).codes;
  const draw =
    recipe.kind === 'level' ? () => recipe.level * (0.75 + random() / 2) : () => recipe.deviation * bell(random);
  return numerics.fillReals(layout, draw, SATURATING).codes;
}
