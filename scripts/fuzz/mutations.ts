// Damage to bytes, to text and to JSON.
import type { Dice } from '../mutate/dice';
import { changeAttributeValue, mangleToken } from '../mutate/text-changes';

type Change<Input> = (input: Input, dice: Dice) => Input;

/** Mostly one change, since a second seldom gets past the error that the first causes. */
function several<Input>(changes: readonly Change<Input>[]): Change<Input> {
  return (input, dice) => {
    let changed = input;
    for (let left = dice.pick([1, 1, 1, 2, 2, 4]); left > 0; left--) changed = dice.pick(changes)(changed, dice);
    return changed;
  };
}

const EXTREME_INTEGERS = [
  ...'0 0 1 1 -1 2 3 5 31 32 33 64 65 255 257'.split(' '),
  ...[31n, 32n, 53n, 63n, 64n].flatMap((bits) => [2n ** bits - 1n, 2n ** bits, -(2n ** bits)].map(String)),
  '9'.repeat(400),
];
const EXTREME_NUMBERS = [
  ...EXTREME_INTEGERS,
  ...'1.0e999999999 1.0e-999999999 -0.0 0x 0xFFFFFFFFFFFFFFFFF nan'.split(' '),
];
const ODD_CHARACTERS = Array.from('\0\r\n\t"\'\\%@#!^?*x<>()[]{},;:=-.é\ufeff\u2028\u{1f600}\ud800');
const ELEMENT_TYPES = 'i0 i1 i4 i8 ui8 si16 i32 i48 i64 i65 index f4E2M1FN f8E8M0FNU f8E5M2 f16 bf16 f32 f64 f80 none';
const WORD = /[%@^#!]?[\w.]+|\S/g;
const LINE = /.*\n/g;

const someMatch = (text: string, pattern: RegExp, dice: Dice): string => dice.pick(text.match(pattern) ?? ['']);

function splice(text: string, dice: Dice, most: number, inserted: string): string {
  const at = dice.below(text.length + 1);
  return text.slice(0, at) + inserted + text.slice(at + dice.below(most + 1));
}

const changeDigits: Change<string> = (text, dice) =>
  dice.replace(text, /\d+/g, () => dice.pick(EXTREME_INTEGERS), dice.below(2) === 0);

const TEXT_CHANGES: readonly Change<string>[] = [
  mangleToken,
  changeDigits,
  (text, dice) => dice.replace(text, /(?<![\w%])-?\d[\d.e]*/g, () => dice.pick(EXTREME_NUMBERS)),
  (text, dice) => dice.replace(text, WORD, () => someMatch(text, WORD, dice)),
  (text, dice) => dice.replace(text, LINE, (line) => dice.pick(['', line + line, someMatch(text, LINE, dice)])),
  (text, dice) => splice(text, dice, 1, dice.pick(ODD_CHARACTERS)),
  (text, dice) => splice(text, dice, dice.pick([8, text.length]), ''),
];

export const mutateText = several(TEXT_CHANGES);

/** These tend to leave a program that parses, and so reach the verifier and the interpreter. */
const PROGRAM_CHANGES: readonly Change<string>[] = [
  changeAttributeValue,
  (text, dice) => dice.replace(text, /(?<=[<[ ])-?\d+(?=[,>\] ])/g, () => dice.pick(EXTREME_INTEGERS)),
  (text, dice) => dice.replace(text, /(?<=[<x])\d+(?=x)/g, () => dice.pick(['?', '0', ...EXTREME_INTEGERS]), true),
  (text, dice) =>
    dice.replace(text, /(?<=tensor<)(?:[\d?]+x)*/g, (sizes) => dice.pick(['', '*x', '?x', '0x', `1x${sizes}`]), true),
  (text, dice) =>
    dice.replace(text, /(?<=[<x ])(?:i|b?f)\d+(?:E\w+)?\b/g, () => dice.pick(ELEMENT_TYPES.split(' ')), true),
];

export const mutateMlir = several([...TEXT_CHANGES, ...PROGRAM_CHANGES, ...PROGRAM_CHANGES]);

/** Each character stands for a byte. */
export const mutateBytes = several<string>([
  changeDigits,
  mangleToken,
  (bytes, dice) => splice(bytes, dice, dice.pick([6, bytes.length]), ''),
  (bytes, dice) => splice(bytes, dice, 1, String.fromCharCode(dice.below(256))),
  (bytes, dice) => {
    const field = dice
      .pick(['\0', '\x7f', '\xff', String.fromCharCode(dice.below(256))])
      .repeat(dice.pick([1, 2, 4, 8]));
    const at = dice.below(bytes.length + 1);
    return bytes.slice(0, at) + field + bytes.slice(at + field.length);
  },
]);

const ODD_VALUES = [null, true, 0, 1, -1, 0.5, 64, 2 ** 31, 2 ** 53 - 1, 1e308, '', '__proto__', 'constructor', [], {}];

function changeValue(value: unknown, dice: Dice): unknown {
  if (dice.below(8) === 0) return dice.pick(ODD_VALUES);
  if (typeof value === 'string') return mutateMlir(value, dice);
  if (typeof value !== 'object' || value === null) return dice.pick(ODD_VALUES);
  const key = dice.pick([...Object.keys(value), '0']);
  const changed = changeValue(Reflect.get(value, key), dice);
  return Array.isArray(value) ? Object.assign([...value], { [key]: changed }) : { ...value, [key]: changed };
}

/** Changes one value at any depth, and leaves valid JSON. */
export const mutateJson = several<string>([
  (json, dice) => JSON.stringify(changeValue(JSON.parse(json), dice)),
  (json, dice) => dice.replace(json, /(?<=":|":\[)\d+(?=[,\]}])/g, () => dice.pick(EXTREME_INTEGERS)),
]);
