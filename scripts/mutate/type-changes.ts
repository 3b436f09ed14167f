// Small changes to the text of one type.
import type { Dice } from './dice';

const ELEMENTS = [
  ...'i1 i4 i8 i16 i32 i48 i64 i7 index ui8 ui16 ui32 si8 si32 f16 bf16 f32 f64 tf32'.split(' '),
  ...'f8E4M3FN f8E5M2 f8E4M3FNUZ f8E8M0FNU f6E2M3FN f6E3M2FN f4E2M1FN !tosa.mxint8'.split(' '),
  '!quant.uniform<i8:f32, 0.5:3>',
  '!quant.uniform<u8:f32, 0.25:128>',
  '!quant.uniform<i16:f32, 0.125>',
  '!quant.uniform<i32:f32, 0.5>',
  '!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>',
];

/** Around the limits of blocks, tables and level 8k. */
const SIZES = [0, 1, 2, 3, 4, 5, 7, 32, 33, 64, 256, 513, 8193, 2 ** 31];

interface Parts {
  /** Undefined for a scalar, and `['*']` if unranked. */
  readonly sizes: readonly string[] | undefined;
  readonly element: string;
}

function partsOf(type: string): Parts {
  const [, sizes, element = type] = /^tensor<((?:[\d?*]+x)*)(.*)>$/.exec(type) ?? [];
  return { sizes: sizes?.split('x').slice(0, -1), element };
}

export type TypeChange = (type: string, dice: Dice) => string;

const ofParts =
  (change: (parts: Parts, dice: Dice) => Partial<Parts>): TypeChange =>
  (type, dice) => {
    const shapeRank = /^!tosa\.shape<(\d+)>$/.exec(type)?.[1];
    if (shapeRank !== undefined) return `!tosa.shape<${Number(shapeRank) + dice.pick([-1, 1])}>`;
    const { sizes, element } = { ...partsOf(type), ...change(partsOf(type), dice) };
    return sizes ? `tensor<${[...sizes, element].join('x')}>` : element;
  };

const oneSize = (change: (size: number, dice: Dice) => number | string): TypeChange =>
  ofParts(({ sizes }, dice) => {
    const axis = dice.below(sizes?.length ?? 0);
    return { sizes: sizes?.map((size, i) => (i === axis ? String(change(Number(size) || 1, dice)) : size)) };
  });

export const TYPE_CHANGES: Readonly<Record<string, TypeChange>> = {
  dimension: oneSize((size, dice) => dice.pick([size + 1, size - 1, size * 2, dice.pick(SIZES), dice.pick(SIZES)])),
  rank: ofParts(({ sizes = [] }, dice) => ({
    sizes: dice.pick([
      sizes.slice(1),
      sizes.slice(0, -1),
      ['1', ...sizes],
      [...sizes, '2'],
      ['1', '1', '1', '1', '1', ...sizes],
    ]),
  })),
  'dynamic size': oneSize(() => '?'),
  unranked: ofParts(() => ({ sizes: ['*'] })),
  'element type': ofParts((_, dice) => ({ element: dice.pick(ELEMENTS) })),
};
