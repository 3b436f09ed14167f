import type { Dice } from '../mutate/dice';

/** One kind of input that the product parses. */
export interface Kind {
  mutant(dice: Dice): string | Uint8Array;
  /** Uses the input as the product does, and says if it was accepted. Whatever it throws is a fault. */
  use(input: Buffer, dice: Dice): boolean | Promise<boolean>;
}

/** False if `work` refuses its input with our own error. */
export async function accepts(work: () => Promise<void>, Refusal: new (message: string) => Error): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
