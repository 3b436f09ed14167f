import { operandType, typeAttribute } from '../../../ir';
import type { Type } from '../../../ir';
import type { Check } from '../../../opdef';
import { ACC_TYPE, storageElementOf } from '../shared';

export interface AccumulatorRule {
  /** What upstream's message calls the inputs that the rule covers. */
  readonly noun: string;
  readonly covers: (input: Type) => boolean;
  readonly allowed: readonly string[];
}

const floatRule = (noun: string, ...allowed: string[]): AccumulatorRule => ({
  noun,
  covers: ({ text }) => text === noun,
  allowed,
});

const FLOAT_RULES = [floatRule('f16', 'f16', 'f32'), floatRule('bf16', 'f32'), floatRule('f32', 'f32')];

/** Checks `acc_type` against the first operand. Ops agree about f16, bf16 and f32, and bring their own other rules. */
export function accumulatorSuitsInput(ownRules: readonly AccumulatorRule[]): Check {
  const rules = [...ownRules, ...FLOAT_RULES];
  return (op) => {
    const input = storageElementOf(operandType(op, 0));
    const rule = rules.find(({ covers }) => covers(input));
    if (!rule || rule.allowed.includes(typeAttribute(op, ACC_TYPE.name).text)) return undefined;
    return {
      message: `accumulator type for ${rule.noun} tensor is not ${rule.allowed.join('/')}`,
      help: `acc_type is the type in which the op sums. For ${input.text} it must be ${rule.allowed.join(' or ')}.`,
    };
  };
}
