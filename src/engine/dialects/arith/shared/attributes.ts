// The flags and keywords that stand between an op's operands and its types.
import { ROUNDING_MODES } from '../../../formats';
import type { RoundingMode } from '../../../formats';
import { I32, findAttribute } from '../../../ir';
import type { Operation } from '../../../ir';
import { enumKind, numberedKeywordKind, unitKind } from '../../../opdef';
import type { AttributeSpec, EnumSpec } from '../../../opdef';

export interface Modifier extends AttributeSpec {
  /** The word before the angle brackets of a set of flags. */
  readonly keyword?: string;
}

const FAST_FLAGS = ['reassoc', 'nnan', 'ninf', 'nsz', 'arcp', 'contract', 'afn'];

const FASTMATH_FLAGS: EnumSpec = {
  name: 'arith.fastmath',
  cppName: '::mlir::arith::FastMathFlags',
  attributeName: 'Arith_FastMathAttr',
  summary: 'Floating point fast math flags',
  cases: () => ['none', ...FAST_FLAGS, 'fast'],
  groups: { none: [], fast: FAST_FLAGS },
};

const OVERFLOW_FLAGS: EnumSpec = {
  name: 'arith.overflow',
  cppName: '::mlir::arith::IntegerOverflowFlags',
  attributeName: 'Arith_IntegerOverflowAttr',
  summary: 'Integer overflow arith flags',
  cases: () => ['none', 'nsw', 'nuw'],
  groups: { none: [] },
};

/** The casts' form of `fastmath`, which has no default: a written `fastmath<none>` is kept. */
export const optionalFastmath: Modifier = {
  name: 'fastmath',
  keyword: 'fastmath',
  kind: enumKind(FASTMATH_FLAGS),
  optional: true,
};

export const fastmath: Modifier = {
  ...optionalFastmath,
  default: { kind: 'enum', name: FASTMATH_FLAGS.name, cases: ['none'] },
};

export const overflowFlags: Modifier = {
  name: 'overflowFlags',
  keyword: 'overflow',
  kind: enumKind(OVERFLOW_FLAGS),
  default: { kind: 'enum', name: OVERFLOW_FLAGS.name, cases: ['none'] },
};

export const roundingMode: Modifier = {
  name: 'roundingmode',
  kind: numberedKeywordKind('Floating point rounding mode', I32, ROUNDING_MODES),
  optional: true,
};

export const exactFlag: Modifier = { name: 'isExact', kind: unitKind('exact'), optional: true };

export const nonNegativeFlag: Modifier = {
  name: 'nonNeg',
  kind: unitKind('nneg'),
  optional: true,
  when: (rules) => rules.nonNegativeFlag,
};

/** The flags that are set, with a group such as `fast` spelled out. */
export function flagsOf(op: Operation, { name, kind: { short } }: Modifier): readonly string[] {
  const groups = short.form === 'enum' ? short.spec.groups : undefined;
  return findAttribute(op, name, 'enum')?.cases.flatMap((flag) => groups?.[flag] ?? [flag]) ?? [];
}

export function roundingModeOf(op: Operation): RoundingMode {
  return ROUNDING_MODES[Number(findAttribute(op, roundingMode.name, 'integer')?.value)] ?? 'to_nearest_even';
}
