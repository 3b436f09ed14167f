import { FLOAT_FORMATS, MXINT8, defineFloat, findFormat, integerFormat } from '../../engine/formats';
import type { FloatFields, Format } from '../../engine/formats';

const INTEGERS = [4, 8, 16, 32, 48, 64].flatMap((bits) => [integerFormat(bits, true), integerFormat(bits, false)]);

/** The user's formats, the built-in ones, and an integer of another width if that is chosen. */
export function listFormats(ownFormats: readonly FloatFields[], chosenName: string): Format[] {
  const own = ownFormats.filter(({ name }) => !findFormat(name)).map(defineFloat);
  const chosen = findFormat(chosenName);
  return [...new Set([...own, ...FLOAT_FORMATS, MXINT8, ...INTEGERS, ...(chosen ? [chosen] : [])])];
}
