import { inputsOf } from '../../opdef';
import type { Evaluation } from '../../opdef';
import type { Reader, Tensor } from '../../tensor';
import type { Place, Recording } from './recording';
import { stillHolding } from './run-view';
import type { Computed, RunView } from './run-view';
import { TracingNumerics } from './tracing-numerics';
import type { Recipe } from './tracing-numerics';

/** The op behind a value, run again on its operands for a recipe instead of a result. */
export class Replay {
  readonly numerics: TracingNumerics;
  /** Copies, so that a tensor that is passed twice has an identity for each role. */
  readonly operands: readonly Tensor[];
  readonly recipe: Recipe;

  /** `settings` hears of what the op reads for all its elements at once, such as a zero point. */
  constructor(
    private readonly run: RunView,
    private readonly evaluation: Evaluation,
    position: number,
    settings?: Recording,
  ) {
    const numerics = (this.numerics = new TracingNumerics(settings));
    const operands = (this.operands = evaluation.operands.map((tensor) => ({ ...tensor })));
    const { evaluate } = run.ops.get(evaluation.op.name)!;
    const results = evaluate!({ ...evaluation, numerics, operands, operand: (place) => operands[place]! });
    this.recipe = numerics.recipes.get(results[position]!)!;
  }

  /** The value behind one of `operands`, unless a later turn of a loop has replaced it. */
  valueOf(operand: Tensor): Computed | undefined {
    const { op, operands } = this.evaluation;
    const position = this.operands.indexOf(operand);
    return position < 0
      ? undefined
      : stillHolding(this.run, inputsOf(op, this.run.ops.get(op.name))[position]!, operands[position]!);
  }

  /** The recipe of the numbers that are quantized, where the op splits them into data and scales afterwards. */
  get innerRecipe(): Recipe {
    const { recipe, numerics } = this;
    const inner = recipe.kind === 'move' ? recipe.sources[0] : 'packed' in recipe ? recipe.packed : undefined;
    return (inner && numerics.recipes.get(inner)) ?? recipe;
  }

  /** The numbers that a recipe rounds into its result, if it is of a kind that can. */
  numbersOf(recipe: Recipe): Reader | undefined {
    if (recipe.kind === 'reals') return recipe.compute;
    if (recipe.kind === 'convert') return this.numerics.reals(recipe.source);
    if (recipe.kind !== 'move') return undefined;
    const readers = new Map(recipe.sources.map((source) => [source, this.numerics.reals(source)]));
    return (index) => {
      const place = movedFrom(recipe, index);
      return readers.get(place.tensor)!(place.index);
    };
  }
}

export function movedFrom({ sources, locate }: Extract<Recipe, { kind: 'move' }>, resultIndex: number): Place {
  let source = 0;
  let index = locate(resultIndex);
  // The last source takes what is left, which also suits a stand-in: it has no codes to count.
  while (source < sources.length - 1 && index >= sources[source]!.codes.length)
    index -= sources[source++]!.codes.length;
  return { tensor: sources[source]!, index };
}
