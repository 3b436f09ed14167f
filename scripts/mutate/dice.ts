import { createRandom, randomInteger } from '../../src/engine/formats';
import type { Random } from '../../src/engine/formats';

/** The seeded choices that make one mutant. */
export class Dice {
  private readonly random: Random;

  constructor(seed: number, stream: number) {
    this.random = createRandom(seed, stream);
  }

  below(count: number): number {
    return randomInteger(this.random, 0, count - 1);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  /** Replaces one match of a global pattern, or with `everywhere` all that equal it. Without a match nothing changes. */
  replace(text: string, pattern: RegExp, change: (found: string) => string, everywhere = false): string {
    const matches = [...text.matchAll(pattern)];
    if (matches.length === 0) return text;
    const { 0: found, index } = this.pick(matches);
    const changed = change(found);
    return everywhere
      ? text.replace(pattern, (other) => (other === found ? changed : other))
      : text.slice(0, index) + changed + text.slice(index + found.length);
  }
}
