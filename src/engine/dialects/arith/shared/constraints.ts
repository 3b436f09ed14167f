import { elementOf } from '../../../ir';
import type { IntegerType, Type } from '../../../ir';
import { constraint, isVectorOrTensor } from '../../../opdef';
import type { Rules, TypeConstraint } from '../../../opdef';

type Predicate = TypeConstraint['accepts'];

const isFloat: Predicate = (type) => type.kind === 'float';
const isInteger: Predicate = (type, rules) =>
  type.kind === 'integer' && type.signedness === 'signless' && (type.width > 0 || rules.zeroWidthArithmetic);
const isIntegerOrIndex: Predicate = (type, rules) => type.kind === 'index' || isInteger(type, rules);
const isIntegerOrFloat: Predicate = (type, rules) => isFloat(type, rules) || isInteger(type, rules);

const like =
  (element: Predicate): Predicate =>
  (type, rules) =>
    element(isVectorOrTensor(type) ? type.element : type, rules);

const likeOrMemref =
  (element: Predicate): Predicate =>
  (type, rules) =>
    type.kind === 'memref' && type.shape ? element(type.element, rules) : like(element)(type, rules);

export const signlessHelp = ({ width }: IntegerType): string =>
  `In arith the op, not the type, says whether an integer is signed: write i${width}.`;

function whyRefused(element: Type, wanted: string): string {
  if (element.kind === 'integer' && element.signedness !== 'signless' && wanted.includes('integer')) {
    return signlessHelp(element);
  }
  if (element.kind === 'index' && !wanted.includes('index')) {
    return 'index has no fixed width. Convert to or from an integer type with arith.index_cast.';
  }
  return `This takes ${wanted}, alone or in a vector or tensor.`;
}

function explained(summary: string | TypeConstraint['summary'], accepts: Predicate, wanted: string): TypeConstraint {
  return { ...constraint(summary, accepts), explain: (type) => ({ help: whyRefused(elementOf(type), wanted) }) };
}

const integerLikeSummary = (rules: Rules): string =>
  rules.zeroWidthArithmetic ? 'signless-integer-like' : 'signless-non-zero-bitwidth-integer-like';

export const floatLike = explained('floating-point-like', like(isFloat), 'floats');
export const integerLike = explained(integerLikeSummary, like(isIntegerOrIndex), 'integers or index');
export const fixedWidthIntegerLike = explained('signless-fixed-width-integer-like', like(isInteger), 'integers');
export const boolLike = explained(
  'bool-like',
  like((type) => type.text === 'i1'),
  'i1',
);

export const indexCastable = explained(
  (rules) => `${integerLikeSummary(rules)} or memref of signless-integer`,
  likeOrMemref(isIntegerOrIndex),
  'integers or index',
);

export const bitcastable = explained(
  (rules) =>
    rules.zeroWidthArithmetic
      ? 'signless-integer-or-float-like or memref of signless-integer or float'
      : 'non-zero-bitwidth-signless-integer-or-float-like or memref of non-zero-bitwidth signless integer or float',
  likeOrMemref(isIntegerOrFloat),
  'integers or floats',
);
