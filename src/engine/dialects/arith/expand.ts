// Rewrites the scaling ops as plain casts and a product or quotient that compute what a scale reading computes.
import { E8M0, F32, ROUNDING_MODES } from '../../formats';
import type { ScaleReading } from '../../formats';
import { I32, Rewriter, elementOf, floatType, operandType, resultType, sameType, walk, withElement } from '../../ir';
import type { Attribute, Diagnostic, Operation, Type, Value } from '../../ir';
import { scalingExtf, scalingTruncf } from './scaling';
import { floatCastName, optionalFastmath, roundingMode, widthOf } from './shared';

const TOWARD_ZERO: Attribute = { kind: 'integer', type: I32, value: BigInt(ROUNDING_MODES.indexOf('toward_zero')) };

/** LLVM 22 casts a scale to f8E8M0FNU only if it has at least this many bits. */
const NARROWEST_TRUNCATED_SCALE = 16;

const isScalingOp = ({ name }: Operation): boolean => name === scalingExtf.name || name === scalingTruncf.name;
const wideType = (op: Operation): Type => (op.name === scalingExtf.name ? resultType(op) : operandType(op, 0));

function whyIllegal(op: Operation, reading: ScaleReading): string | undefined {
  const [scale, wide] = [operandType(op, 1), wideType(op)];
  const element = elementOf(scale);
  if (reading !== 'value' && element.text !== E8M0.name && widthOf(element) < NARROWEST_TRUNCATED_SCALE) {
    return `This expansion takes a scale of type ${E8M0.name}, or of at least ${NARROWEST_TRUNCATED_SCALE} bits. The value reading expands ${element.text} too.`;
  }
  const wanted = withElement(wide, element);
  return sameType(scale, wanted)
    ? undefined
    : `arith has no op that broadcasts or reshapes, so the scale must be ${wanted.text}.`;
}

/** The ops that take the place of one scaling op. Each inherits its place in the source and its fastmath flags. */
class Expansion {
  constructor(
    private readonly original: Operation,
    private readonly rewriter: Rewriter,
  ) {}

  /** With no stem, the new value takes over the name of the original result. */
  add(name: string, operands: Value[], element: Type, stem?: string, rounding?: Attribute): Value {
    const { original, rewriter } = this;
    const result =
      stem === undefined
        ? original.results[0]!
        : { name: rewriter.freshName(stem), type: withElement(operands[0]!.type, element) };
    const attributes = {
      [roundingMode.name]: rounding,
      [optionalFastmath.name]: original.attributes.get(optionalFastmath.name),
    };
    return rewriter.insertBefore(original, name, { operands, attributes, results: [result] }).results[0]!;
  }

  cast(value: Value, element: Type, stem?: string, rounding?: Attribute): Value {
    const from = elementOf(value.type);
    return sameType(from, element) ? value : this.add(floatCastName(from, element), [value], element, stem, rounding);
  }
}

function readScale(expansion: Expansion, scale: Value, reading: ScaleReading): Value {
  if (reading === 'value') return scale;
  if (reading === 'nearest') return expansion.cast(scale, floatType(E8M0), 'power');
  // Rounding an f32 toward zero keeps its exponent field, as the shifts of `include-f8e8m0` do.
  const single = widthOf(elementOf(scale.type)) > F32.bits ? expansion.cast(scale, floatType(F32), 'single') : scale;
  return expansion.cast(single, floatType(E8M0), 'power', TOWARD_ZERO);
}

function expand(op: Operation, reading: ScaleReading, rewriter: Rewriter): Value {
  const expansion = new Expansion(op, rewriter);
  const [input, wide] = [op.operands[0]!, elementOf(wideType(op))];
  const factor = expansion.cast(readScale(expansion, op.operands[1]!, reading), wide, 'factor');
  if (op.name === scalingExtf.name)
    return expansion.add('arith.mulf', [expansion.cast(input, wide, 'wide'), factor], wide);
  const quotient = expansion.add('arith.divf', [input, factor], wide, 'quotient');
  return expansion.cast(quotient, elementOf(resultType(op)), undefined, op.attributes.get(roundingMode.name));
}

function failedToLegalize(op: Operation, help: string): Diagnostic {
  const message = `failed to legalize operation '${op.name}' that was explicitly marked illegal`;
  return { stage: 'expand', span: op.nameSpan, message, help };
}

/**
 * Expands the scaling ops of a verified module in place: by value as llvm-project PR 217892 does, and otherwise through
 * f8E8M0FNU as LLVM 22's `-arith-expand` does. An op that cannot be expanded is left as it is, with an error.
 */
export function expandScalingOps(module: Operation, reading: ScaleReading): Diagnostic[] {
  const rewriter = new Rewriter(module);
  const diagnostics: Diagnostic[] = [];
  walk(module, (op) => {
    if (!isScalingOp(op)) return;
    const help = whyIllegal(op, reading);
    if (help === undefined) rewriter.replace(op, [expand(op, reading, rewriter)]);
    // MLIR stops at the first.
    else diagnostics.push({ ...failedToLegalize(op, help), beyondUpstream: diagnostics.length > 0 });
  });
  rewriter.commit();
  return diagnostics;
}
