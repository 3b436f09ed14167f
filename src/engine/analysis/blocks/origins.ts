// Follows a block back through moves and control flow, to the numbers that it was quantized from.
import { MX_BLOCK_SIZE, blockOf, createScaleChooser, scaleCode } from '../../formats';
import { scaleRuleOf } from '../../ir';
import type { Reader } from '../../tensor';
import { Replay, forwardingOf, isCopy, movedFrom } from '../explain';
import type { Computed, RunView } from '../explain';
import { scaleCodesOf } from './find';
import type { BlockValue } from './find';

/** Some elements of one value. */
interface Elements {
  readonly of: Computed;
  readonly indices: readonly number[];
}

interface Link {
  /** Where the elements were copied from, if all come from one value. */
  readonly back: (indices: readonly number[]) => Elements | undefined;
  /** The numbers that the op quantized, if it did. */
  readonly originals?: Reader;
  /** The scales that the op packed with the data. */
  readonly scale?: Computed;
  readonly isConstant?: boolean;
}

interface Quantization {
  readonly by: Computed;
  readonly originals: readonly number[];
  readonly largest: number;
}

export interface ScaleSource {
  readonly kind: 'constant' | 'argument' | 'computed';
  readonly name: string;
  readonly opName: string | undefined;
}

const PLACES_IN_BLOCK = Array.from({ length: MX_BLOCK_SIZE }, (_, place) => place);

export const indicesOfBlock = (block: number): number[] =>
  PLACES_IN_BLOCK.map((place) => block * MX_BLOCK_SIZE + place);

const unchanged =
  (of: Computed | undefined): Link['back'] =>
  (indices) =>
    of && { of, indices };

function linkOf(run: RunView, computed: Computed): Link {
  const forwarding = forwardingOf(run, computed);
  if (forwarding) return { back: unchanged(forwarding.from) };
  const { tensor, evaluation, value } = computed;
  const replay = new Replay(run, evaluation!, value.position);
  const recipe = replay.innerRecipe;
  const originals = tensor.scales || replay.recipe.kind === 'data' ? replay.numbersOf(recipe) : undefined;
  switch (recipe.kind) {
    case 'pack':
      return { back: unchanged(replay.valueOf(recipe.data)), scale: replay.valueOf(recipe.scale) };
    case 'data':
      return { back: unchanged(replay.valueOf(recipe.packed)) };
    case 'scale': {
      const of = replay.valueOf(recipe.packed);
      return { back: (indices) => of && { of, indices: indices.map((block) => block * MX_BLOCK_SIZE) } };
    }
    case 'move':
      return {
        originals,
        back(indices) {
          const places = indices.map((index) => movedFrom(recipe, index));
          const source = places[0]!.tensor;
          const areCopies = places.every((place, k) => place.tensor === source && isCopy(place, tensor, indices[k]!));
          const of = areCopies ? replay.valueOf(source) : undefined;
          return of && { of, indices: places.map(({ index }) => index) };
        },
      };
    default:
      return { back: () => undefined, originals, isConstant: recipe.kind === 'constant' };
  }
}

export class Origins {
  private readonly links = new Map<Computed, Link>();
  private readonly chooseScale: (largest: number) => number;

  constructor(
    private readonly run: RunView,
    private readonly value: BlockValue,
  ) {
    this.chooseScale = createScaleChooser(value.data.tensor.format, scaleRuleOf(value.data.facts.element));
  }

  private link(computed: Computed): Link {
    const link = this.links.get(computed) ?? linkOf(this.run, computed);
    this.links.set(computed, link);
    return link;
  }

  private rootOf(start: Elements, followScales = false): Elements {
    let elements = start;
    // A loop can hand a value to itself, so no path is longer than the function.
    for (let hops = 0; hops < this.run.values.length; hops++) {
      const { back, scale } = this.link(elements.of);
      const earlier =
        followScales && scale ? { of: scale, indices: elements.indices.map(blockOf) } : back(elements.indices);
      if (!earlier) break;
      elements = earlier;
    }
    return elements;
  }

  /** Undefined unless the block was quantized as one, and still has the scale that it got then. */
  quantization(block: number): Quantization | undefined {
    const { of, indices } = this.rootOf({ of: this.value.data, indices: indicesOfBlock(block) });
    const { originals } = this.link(of);
    const rootBlock = blockOf(indices[0]!);
    if (!originals || indices.some((index) => blockOf(index) !== rootBlock)) return undefined;
    const numbers = indicesOfBlock(rootBlock).map((index) => originals(index));
    const largest = numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0);
    if (scaleCode(this.chooseScale(largest)) !== scaleCodesOf(this.value)[block]) return undefined;
    return { by: of, originals: indices.map((index) => numbers[index % MX_BLOCK_SIZE]!), largest };
  }

  scaleSource(block: number): ScaleSource {
    const { data, scale } = this.value;
    const start = scale ? { of: scale, indices: [block] } : { of: data, indices: [block * MX_BLOCK_SIZE] };
    const { of } = this.rootOf(start, true);
    const { name, definingOp } = of.value;
    const kind = this.link(of).isConstant ? 'constant' : definingOp ? 'computed' : 'argument';
    return { kind, name, opName: definingOp?.name };
  }
}
