// Small changes to attributes and to tokens.
import type { Dice } from './dice';

const NUMBER = /(?<![\w.%^#]|tensor<)-?\d+(?:\.\d+(?:e[+-]?\d+)?)?(?![\w.])/g;
const ENUM_CASE = /\b(?:[A-Z]{3}[A-Z_\d]+|true|false)\b/g;
const ATTRIBUTE_TYPE = /\b(?:i\d+|b?f(?:16|32))\b/g;

const INTEGERS = [-2, -1, 0, 1, 2, 3, 4, 7, 8, 31, 32, 63, 64, 127, 128, 256, 2049, 8193, 32768, 2 ** 31 - 1];
const FLOATS = ['0.0', '-0.0', '1.0', '-1.5', '7.0', '1.0e9', '0x7FC00000', '0x7C00'];
const CASE_FAMILIES = [
  'true false',
  'PROPAGATE IGNORE',
  'SINGLE_ROUND DOUBLE_ROUND INEXACT_ROUND',
  'NEAREST_NEIGHBOR BILINEAR',
  'BLOCK_SIZE_32 BLOCK_SIZE_16',
].map((family) => family.split(' '));

const otherNumber = (number: string, dice: Dice): string =>
  number.includes('.') ? dice.pick(FLOATS) : String(dice.pick([Number(number) + 1, ...INTEGERS]));

export const changeNumber = (text: string, dice: Dice): string =>
  dice.replace(text, NUMBER, (number) => otherNumber(number, dice));

const VALUE_CHANGES: readonly ((text: string, dice: Dice) => string)[] = [
  changeNumber,
  changeNumber,
  (text, dice) =>
    dice.replace(text, ENUM_CASE, (name) => dice.pick(CASE_FAMILIES.find((cases) => cases.includes(name)) ?? ['NONE'])),
  (text, dice) =>
    dice.replace(text, ATTRIBUTE_TYPE, () => dice.pick(['i8', 'i32', 'i48', 'i64', 'f16', 'bf16', 'f32'])),
  (text, dice) => dice.replace(text, /, -?\d+(?=>)/g, (last) => dice.pick(['', last + last])),
];

export const changeAttributeValue = (text: string, dice: Dice): string => dice.pick(VALUE_CHANGES)(text, dice);

export const ATTRIBUTES_OF_EVERY_KIND = [
  '1 | 1 : i32 | 1 : i8 | 1.0 : f32 | true | unit | "text" | @name | f32 | tensor<2xf32> | [1, 1] | {a = 1}',
  'array<i64: 1, 1> | array<i32: 1, 0> | dense<1> : tensor<2xi32> | #tosa.nan_mode<IGNORE>',
].flatMap((list) => list.split(' | '));

/** The entries of an attribute dictionary that is written without its braces. */
export function entriesOf(attributes: string): string[] {
  return attributes.split(/, (?=\w+ = )/).filter(Boolean);
}

const TOKEN = /"[^"\n]*"|->|[%@^#!]?[\w.]+|\S/g;

export function mangleToken(text: string, dice: Dice): string {
  return dice.replace(text, TOKEN, (token) =>
    dice.pick([
      '',
      '',
      `${token} ${token}`,
      token.slice(0, -1),
      `${token}x`,
      dice.pick([',', ':', '(', ')', '{', '}', '<', '>', '=', '->', '0', 'x', '%9', 'f32']),
    ]),
  );
}
