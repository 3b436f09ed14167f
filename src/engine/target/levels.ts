// The limits of a level, and the checks against them that all ops share.
import { DYNAMIC, elementCount, formatOf, isShaped, parentOp, quoted } from '../ir';
import type { Operation, Type } from '../ir';
import { ranksThenSizes } from '../opdef';
import type {
  Finding,
  LevelLimit,
  OpDefinition,
  Rules,
  Target,
  TargetContext,
  TosaLevel,
  ValidationOptions,
} from '../opdef';
import { reachesVersion } from './environment';

const INT32_MAX = 2 ** 31 - 1;

const LEVEL_LIMITS: Readonly<Record<TosaLevel, TargetContext['limits']>> = {
  '8k': {
    MAX_RANK: 6,
    MAX_KERNEL: 8192,
    MAX_STRIDE: 8192,
    MAX_SCALE: 256,
    MAX_LOG2_SIZE: 31,
    MAX_NESTING: 6,
    MAX_TENSOR_LIST_SIZE: 64,
    MAX_SHAPE_LEN: 16,
  },
  none: {
    MAX_RANK: 32,
    MAX_KERNEL: INT32_MAX,
    MAX_STRIDE: INT32_MAX,
    MAX_SCALE: 2048,
    MAX_LOG2_SIZE: 63,
    MAX_NESTING: 256,
    MAX_TENSOR_LIST_SIZE: 256,
    MAX_SHAPE_LEN: 64,
  },
};

const pastLimit = ({ level }: Target, facts: string): string =>
  level === 'none' ? `${facts}.` : `${facts} at level ${level}. Stay within it, or set the target's level to none.`;

const UNRANKED: Finding = {
  message: 'failed level check: unranked tensor',
  help: 'Write the rank in the type, with ? for sizes that are not known.',
};

function limitMessage(subject: string, value: number, limit: LevelLimit, { rules, limits }: TargetContext): string {
  const isList = limit === 'MAX_TENSOR_LIST_SIZE';
  if (rules.levelErrorsShowValues) {
    const measured = isList ? `length(tensor_list_shape(${subject}))` : subject;
    return `failed level check: ${measured} <= ${limit} (${limits[limit]}), got ${value}`;
  }
  if (isList) return `failed level check for ${limit}: ${subject}`;
  // Upstream's messages about a dilated kernel end in a stray parenthesis.
  return `failed level check: ${subject} <= ${limit}${subject.includes('*') ? ')' : ''}`;
}

function atMost(subject: string, wideValue: number, limit: LevelLimit, context: TargetContext): Finding {
  // Upstream compares 32 bits, which also lets a dynamic size pass as 0.
  const value = wideValue | 0;
  if (value <= context.limits[limit]) return undefined;
  return {
    message: limitMessage(subject, value, limit, context),
    help: pastLimit(context.target, `This is ${value}, and ${limit} is ${context.limits[limit]}`),
  };
}

function shapeLengthAtMost(type: Type, highest: number, { rules, target }: TargetContext): Finding {
  if (type.kind !== 'shape' || type.rank <= highest) return undefined;
  return {
    message: `failed shape type level check: ${quoted(type)} exceeds ${rules.shapeLengthLimit}`,
    help: pastLimit(target, `This shape has ${type.rank} entries, and the limit is ${highest}`),
  };
}

function rankAtMost(subject: string, type: Type, highest: number, context: TargetContext): Finding {
  if (!isShaped(type)) {
    return context.rules.shapeLengthLimit === 'MAX_RANK' ? shapeLengthAtMost(type, highest, context) : undefined;
  }
  if (!type.shape) return UNRANKED;
  if (type.shape.length <= highest) return undefined;
  return {
    message: `failed level check: ${subject} rank(shape) <= MAX_RANK`,
    help: pastLimit(context.target, `The rank is ${type.shape.length}, and the limit is ${highest}`),
  };
}

function sizeFits(subject: string, type: Type, { target, limits }: TargetContext): Finding {
  if (!isShaped(type)) return undefined;
  if (!type.shape) return UNRANKED;
  if (type.shape.includes(DYNAMIC)) {
    if (reachesVersion(target, '1.1.draft')) return undefined;
    return {
      message: `failed level check: ${subject} shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or below`,
      help: "Replace each ? with a size, or set the target's version to 1.1.draft.",
    };
  }
  const elementBytes = Math.max(1, Math.floor((formatOf(type.element)?.bits ?? 0) / 8));
  if (elementBytes * elementCount(type.shape) <= INT32_MAX) return undefined;
  const bytes = type.shape.reduce((product, size) => product * BigInt(size), BigInt(elementBytes));
  const highest = 2n ** BigInt(limits.MAX_LOG2_SIZE) - 1n;
  if (BigInt.asIntN(64, bytes) <= highest) return undefined;
  return {
    message: `failed level check: ${subject} tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)`,
    help: pastLimit(target, `This tensor takes ${bytes} bytes, and the limit is ${highest}`),
  };
}

export function targetContext(rules: Rules, target: Target, options: ValidationOptions): TargetContext {
  const context: TargetContext = {
    rules,
    target,
    options,
    limits: LEVEL_LIMITS[target.level],
    atMost: (subject, value, limit) => atMost(subject, value, limit, context),
    rankAtMost: (subject, type, highest) => rankAtMost(subject, type, highest, context),
    shapeLengthFits: (type) => shapeLengthAtMost(type, context.limits[rules.shapeLengthLimit], context),
    sizeFits: (subject, type) => sizeFits(subject, type, context),
  };
  return context;
}

function nestingFits(op: Operation, { rules, limits, target }: TargetContext): Finding {
  let depth = 0;
  for (let inner: Operation | undefined = op; inner; inner = parentOp(inner)) {
    if (inner.name === 'func.func' || inner.name === 'builtin.module') break;
    depth++;
  }
  if (depth < limits.MAX_NESTING) return undefined;
  return {
    message: rules.levelErrorsShowValues
      ? `failed level check: tosa_nesting_depth < MAX_NESTING (${limits.MAX_NESTING}), got ${depth}`
      : `failed level check: ${depth} >= MAX_NESTING`,
    help: pastLimit(target, `Control flow is ${depth} deep here, and the limit is ${limits.MAX_NESTING - 1}`),
  };
}

export function levelFault(op: Operation, { target: needs }: OpDefinition, context: TargetContext): Finding {
  if (context.target.level === 'none') return undefined;
  const { ranksAndSizes = ranksThenSizes, level } = needs ?? {};
  return (
    (ranksAndSizes ? ranksAndSizes(op, context) : undefined) ??
    level?.(op, context) ??
    (op.regions.length > 0 ? nestingFits(op, context) : undefined)
  );
}
