// Seeded values for a function's arguments. Links hold only the seed, so what is drawn here must never change.
import {
  E8M0,
  MX_BLOCK_SIZE,
  SATURATING,
  createRounder,
  encode,
  isWholeFormat,
  powerOfTwo,
  randomInteger,
  randomNormal,
} from '../../formats';
import type { Format, Random } from '../../formats';
import { elementCount } from '../../ir';
import type { Shape } from '../../ir';
import { requireFormat } from '../../tensor';
import type { Layout, Numerics, Reader, Tensor } from '../../tensor';
import type { Need } from './uses';

/** Small enough that sums and products of generated integers seldom overflow. */
const INTEGER_REACH = 100;

/** Draws without replacement within each row, for as long as the range lasts. */
function distinctIntegers(random: Random, min: number, max: number, rowLength: number): Reader {
  const swapped = new Map<number, number>();
  return (index) => {
    const drawn = (index % rowLength) % (max - min + 1);
    if (drawn === 0) swapped.clear();
    const pick = randomInteger(random, min + drawn, max);
    const value = swapped.get(pick) ?? pick;
    swapped.set(pick, swapped.get(min + drawn) ?? min + drawn);
    return value;
  };
}

function generator(format: Format, need: Need | undefined, shape: Shape, random: Random): Reader {
  const isWhole = need?.isWhole || isWholeFormat(format);
  const reach = Math.min(INTEGER_REACH, Math.floor(format.max));
  const ordinary = (): number => {
    if (isWhole) return randomInteger(random, format.signed ? -reach : 0, reach);
    const value = randomNormal(random);
    return format.signed ? value : Math.abs(value);
  };
  switch (need?.kind) {
    case undefined:
      return ordinary;
    case 'values':
      return (index) => need.values[index % need.values.length] ?? 0;
    case 'range': {
      if (!isWhole) return () => need.min + random() * (need.max - need.min);
      const max = Math.floor(Math.min(need.max, format.max));
      const min = Math.min(Math.ceil(need.min), max);
      return need.distinct
        ? distinctIntegers(random, min, max, shape.at(-1) ?? 1)
        : () => randomInteger(random, min, max);
    }
    case 'nonzero': {
      const round = createRounder(format, SATURATING);
      return () => round(ordinary()) || 1;
    }
    case 'scale':
      return () => (1 + random()) * powerOfTwo(randomInteger(random, -1, 0));
  }
}

export function automaticValues(numerics: Numerics, layout: Layout, need: Need | undefined, random: Random): Tensor {
  return numerics.fillReals(layout, generator(requireFormat(layout.element), need, layout.shape, random), SATURATING);
}

/** The codes in order, repeated as needed; evenly spaced ones if they do not all fit. Blocks get the scale 1. */
export function everyCode(numerics: Numerics, layout: Layout): Tensor {
  const count = BigInt(elementCount(layout.shape));
  const codeCount = 1n << BigInt(requireFormat(layout.element).bits);
  const tensor = numerics.fillCodes(layout, (index) =>
    count < codeCount ? (BigInt(index) * codeCount) / count : BigInt(index) % codeCount,
  );
  if (layout.element.kind !== 'block-scaled') return tensor;
  return { ...tensor, scales: new Uint8Array(Number(count) / MX_BLOCK_SIZE).fill(Number(encode(E8M0, 1))) };
}
