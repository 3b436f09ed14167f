import type { Format } from './format';
import type { RoundingRule } from './round';

interface RuleWording {
  /** A few words, for a table cell. */
  readonly label: string;
  readonly sentence: string;
}

const WORDING: Readonly<Record<RoundingRule, readonly [label: string, sentence: string]>> = {
  exact: ['exact', 'The format holds this number, so nothing is rounded.'],
  nearest: ['nearest', 'The format does not hold this number, so its nearest value is stored.'],
  'tie-to-even': [
    'tie to even',
    'The number lies halfway between two values, and the one whose last bit is 0 is stored.',
  ],
  'tie-away': ['tie away', 'The number lies halfway between two values, and the one further from zero is stored.'],
  directed: ['directed', "The format does not hold this number, so the next value in the mode's direction is stored."],
  'overflow-to-infinity': ['overflow', 'The number rounds past the largest finite value, so infinity is stored.'],
  'overflow-to-nan': [
    'overflow',
    'The number rounds past the largest value and there is no infinity, so NaN is stored.',
  ],
  saturated: ['clamped', "The number is out of the format's range, so the nearest finite value is stored."],
  'underflow-to-zero': ['underflow', 'The number is smaller in magnitude than any value but zero, and rounds to zero.'],
  'raised-to-smallest': ['no zero', 'The format has no zero, so its smallest magnitude is stored.'],
  'sign-dropped': ['no sign', 'The format has no sign, so the magnitude is rounded and stored.'],
  nan: ['NaN', 'NaN stays NaN.'],
  'nan-unrepresentable': ['no NaN', 'The format has no NaN, so all bits are cleared.'],
};

const TIE_WITHOUT_MANTISSA =
  'The number lies halfway between two powers of two. Both have the odd significand 1, and the larger is stored, as in APFloat.';

/** Why rounding to a format gave what it did. */
export function describeRule(format: Format, rule: RoundingRule): RuleWording {
  if (rule === 'tie-to-even' && format.kind === 'float' && format.mantissaBits === 0)
    return { label: 'tie, larger', sentence: TIE_WITHOUT_MANTISSA };
  const [label, sentence] = WORDING[rule];
  return { label, sentence };
}
