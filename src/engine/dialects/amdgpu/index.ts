// What -convert-arith-to-amdgpu makes of narrow-float casts and of the scaling ops. Each works on the lanes of one
// 32-bit register.
import { BF16, E8M0, F16, F32, decode, encode } from '../../formats';
import { elementCount, elementOf, floatType, integerAttribute, resultType } from '../../ir';
import type { Operation, Type } from '../../ir';
import {
  constraint,
  defineRunOp,
  floatOf,
  integerKind,
  printInRemark,
  suggestScale,
  tensorsNamed,
  valuesNamed,
} from '../../opdef';
import type {
  Check,
  Directive,
  Evaluation,
  OpDefinition,
  Remark,
  RunOpDescription,
  TypeConstraint,
  ValueSpec,
} from '../../opdef';
import { unspecifiedBecause } from '../../tensor';
import type { Numerics, Reader, Tensor } from '../../tensor';
import { dimensionsOf, requireFixedLengths } from '../vector/shared';

const CAVEAT = "AMDGPU's conversions run as documents describe them, and were never compared with a GPU.";

const NOT_GIVEN = unspecifiedBecause('the AMDGPU conversion is given nothing for this lane');

const OCP_FP8 = ['f8E4M3FN', 'f8E5M2'];
const FP8 = [...OCP_FP8, 'f8E4M3FNUZ', 'f8E5M2FNUZ'];
const SCALED = [...OCP_FP8, 'f4E2M1FN'];
const WIDE = [F32, F16, BF16].map(({ name }) => name);

const lanesOf = (type: Type): number => elementCount(dimensionsOf(type));
const widthOf = (type: Type): number => (elementOf(type) as Extract<Type, { kind: 'float' }>).width;

function packed(summary: string, elements: readonly string[], fits: (type: Type) => boolean): TypeConstraint {
  return constraint(
    `${summary} of ${elements.join(', ')}`,
    (type) =>
      (type.kind === 'vector' || type.kind === 'float') && elements.includes(elementOf(type).text) && fits(type),
  );
}

const isVector = (type: Type): boolean => type.kind === 'vector';
const register = (elements: readonly string[]): TypeConstraint =>
  packed('a vector that fills 32 bits', elements, (type) => isVector(type) && lanesOf(type) * widthOf(type) === 32);
const pair = (elements: readonly string[]): TypeConstraint =>
  packed('a vector of 2', elements, (type) => isVector(type) && lanesOf(type) === 2);

const f32 = (name: string): ValueSpec => ({ name, type: floatOf(F32) });
const SCALE: ValueSpec = { ...f32('scale'), suggest: suggestScale };
const OPTIONAL = { variadic: true, optional: true } as const;

/** The attribute counts groups of lanes in a register of the type that `holder` has. */
const picksLanes =
  (name: string, holder: string, lanesAtOnce: (op: Operation) => number = () => 2): Check =>
  (op) => {
    const [index, count] = [
      integerAttribute(op, name),
      32 / widthOf(valuesNamed(op, holder)[0]!.type) / lanesAtOnce(op),
    ];
    return index >= 0 && index < count ? undefined : `needs ${name} to be from 0 to ${count - 1}, but it is ${index}`;
  };

/** An operand, or `undef`. */
const orUndef = (name: string): Directive => ({
  parse: (parser, form) => void form.operands.set(name, parser.accept('undef') ? [] : [parser.valueName()]),
  print(printer, op) {
    const [value] = valuesNamed(op, name);
    printer.write(` ${value ? printer.nameOf(value) : 'undef'}`);
  },
});

function conversion(description: RunOpDescription & Required<Pick<RunOpDescription, 'evaluate'>>): OpDefinition {
  return defineRunOp({
    ...description,
    caveat: CAVEAT,
    summary: `${description.summary} ${CAVEAT}`,
    evaluate(evaluation) {
      requireFixedLengths(evaluation.op);
      return description.evaluate(evaluation);
    },
  });
}

/** Reads the sources laid end to end, and marks a lane past them. */
function laneReader(numerics: Numerics, sources: readonly Tensor[]): Reader {
  const readers = sources.map((source) => ({ read: numerics.reals(source), count: elementCount(source.shape) }));
  return (lane) => {
    let rest = lane;
    for (const { read, count } of readers) {
      if (rest < count) return read(rest);
      rest -= count;
    }
    numerics.markUndefined(NOT_GIVEN);
    return 0;
  };
}

/** The exponent field of an f32, read as an f8E8M0FNU. So zero acts as 2^-127, and infinity as NaN. */
const factorOf = (scale: number): number => decode(E8M0, (BigInt(encode(F32, scale)) >> 23n) & 0xffn);

function factorReader(evaluation: Evaluation): () => number {
  const { numerics } = evaluation;
  const read = numerics.reals(tensorsNamed(evaluation, 'scale')[0]!);
  return () => {
    if (read(0) < 0) numerics.markUndefined("whether AMDGPU reads a scale's sign is not settled; it is left out");
    return factorOf(read(0));
  };
}

const remarkOnScale: Remark = (evaluation) => {
  const scale = evaluation.numerics.reals(tensorsNamed(evaluation, 'scale')[0]!)(0);
  const effect = factorOf(scale) === scale ? 'is used as it is' : `acts as ${printInRemark(factorOf(scale))}`;
  return `The instruction reads only the exponent of its scale, under any scale reading, so ${printInRemark(scale)} ${effect}.`;
};

function extend({ op, operand, numerics, result }: Evaluation, factor: () => number): Tensor[] {
  const read = laneReader(numerics, [operand(0)]);
  const start = integerAttribute(op, 'index') * lanesOf(resultType(op));
  return [numerics.fillReals(result(dimensionsOf(resultType(op))), (lane) => read(start + lane) * factor())];
}

/** A register with one pair of lanes rounded from `read`, and the others as `existing` has them. */
function pack(evaluation: Evaluation, position: number, read: Reader): Tensor[] {
  const { op, numerics, result } = evaluation;
  const [existing] = tensorsNamed(evaluation, 'existing');
  const layout = result(dimensionsOf(resultType(op)));
  const isWritten = (lane: number): boolean => lane >> 1 === position;
  const rounded = numerics.fillReals(layout, (lane) => {
    if (isWritten(lane)) return read(lane % 2);
    numerics.markUndefined(NOT_GIVEN);
    return 0;
  });
  if (!existing) return [rounded];
  const count = elementCount(layout.shape);
  return [numerics.move(layout, [existing, rounded], (lane) => (isWritten(lane) ? count + lane : lane))];
}

const INDEX = { name: 'index', kind: integerKind(32) };
const fitsRegister = (type: Type): boolean => lanesOf(type) * widthOf(type) <= 32;

const extPackedFp8 = conversion({
  name: 'amdgpu.ext_packed_fp8',
  summary: 'Widens one 8-bit float of a register to f32, or one pair of them. The index counts what the result holds.',
  operands: [{ name: 'source', type: packed('at most 4', FP8, fitsRegister) }],
  results: [
    { name: 'result', type: packed('one number or 2', ['f32'], (type) => !isVector(type) || lanesOf(type) === 2) },
  ],
  attributes: [INDEX],
  format: 'attr-dict $source[$index] : type($source) to type($result)',
  checks: [picksLanes('index', 'source', (op) => lanesOf(resultType(op)))],
  evaluate: (evaluation) => extend(evaluation, () => 1),
  sample: () => ({ operands: ['vector<4xf8E4M3FN>'], attributes: 'index = 1 : i32', results: ['vector<2xf32>'] }),
});

const scaledExtPacked = conversion({
  name: 'amdgpu.scaled_ext_packed',
  summary: 'Multiplies one pair of narrow floats in a register by the power of two in a scale, and rounds once.',
  operands: [
    { name: 'source', type: packed('a vector within 32 bits', SCALED, (type) => isVector(type) && fitsRegister(type)) },
    SCALE,
  ],
  results: [{ name: 'result', type: pair(WIDE) }],
  attributes: [INDEX],
  format: 'attr-dict $source[$index], $scale : type($source) to type($result)',
  implied: { scale: () => floatType(F32) },
  checks: [picksLanes('index', 'source')],
  remark: remarkOnScale,
  evaluate: (evaluation) => extend(evaluation, factorReader(evaluation)),
  sample: () => ({
    operands: ['vector<8xf4E2M1FN>', 'f32'],
    attributes: 'index = 3 : i32',
    results: ['vector<2xf16>'],
  }),
});

const packedTrunc2xFp8 = conversion({
  name: 'amdgpu.packed_trunc_2xfp8',
  summary: 'Rounds two f32 to nearest even, without saturating, into one half of a register of 8-bit floats.',
  operands: [
    f32('sourceA'),
    { ...f32('sourceB'), ...OPTIONAL },
    { name: 'existing', type: register(FP8), ...OPTIONAL },
  ],
  results: [{ name: 'result', type: register(FP8) }],
  attributes: [{ ...INDEX, name: 'wordIndex' }],
  format:
    'attr-dict $sourceA, @sourceB into @existing[word $wordIndex] : type($sourceA) to type($result) {into type($existing)}',
  directives: { sourceB: orUndef('sourceB'), existing: orUndef('existing') },
  implied: { sourceB: 'sourceA', existing: 'result' },
  checks: [picksLanes('wordIndex', 'result')],
  evaluate(evaluation) {
    const read = laneReader(evaluation.numerics, [evaluation.operand(0), ...tensorsNamed(evaluation, 'sourceB')]);
    return pack(evaluation, integerAttribute(evaluation.op, 'wordIndex'), read);
  },
  sample: () => ({
    operands: ['f32', 'f32', 'vector<4xf8E4M3FN>'],
    attributes: 'wordIndex = 1 : i32, operandSegmentSizes = array<i32: 1, 1, 1>',
    results: ['vector<4xf8E4M3FN>'],
  }),
});

const packedScaledTrunc = conversion({
  name: 'amdgpu.packed_scaled_trunc',
  summary:
    'Divides two floats by the power of two in a scale, and rounds them once, to nearest even, into one pair of lanes of a register. The 8-bit types do not saturate.',
  operands: [
    { name: 'source', type: packed('a vector of 1 or 2', WIDE, (type) => isVector(type) && lanesOf(type) <= 2) },
    SCALE,
    { name: 'existing', type: register(SCALED), ...OPTIONAL },
  ],
  results: [{ name: 'result', type: register(SCALED) }],
  attributes: [INDEX],
  format: 'attr-dict $source into @existing[$index], $scale : type($source) to type($result) {into type($existing)}',
  directives: { existing: orUndef('existing') },
  implied: { scale: () => floatType(F32), existing: 'result' },
  checks: [picksLanes('index', 'result')],
  remark: remarkOnScale,
  evaluate(evaluation) {
    const [read, factor] = [laneReader(evaluation.numerics, [evaluation.operand(0)]), factorReader(evaluation)];
    return pack(evaluation, integerAttribute(evaluation.op, 'index'), (lane) => read(lane) / factor());
  },
  sample: () => ({
    operands: ['vector<2xf32>', 'f32', 'vector<8xf4E2M1FN>'],
    attributes: 'index = 2 : i32',
    results: ['vector<8xf4E2M1FN>'],
  }),
});

const packTowardZero = conversion({
  name: 'rocdl.cvt.pkrtz',
  summary: 'Rounds two f32 toward zero, to a pair of f16.',
  operands: [f32('srcA'), f32('srcB')],
  results: [{ name: 'result', type: pair(['f16']) }],
  format: 'attr-dict $srcA, $srcB : type($result)',
  implied: { srcA: () => floatType(F32), srcB: () => floatType(F32) },
  evaluate({ op, operands, numerics, result }) {
    const layout = result(dimensionsOf(resultType(op)));
    const [read, { round }] = [laneReader(numerics, operands), numerics.arithmetic(layout.element, 'toward_zero')];
    return [numerics.fillReals(layout, (lane) => round(read(lane)))];
  },
  sample: () => ({ operands: ['f32', 'f32'], results: ['vector<2xf16>'] }),
});

export const AMDGPU_OPS: readonly OpDefinition[] = [
  extPackedFp8,
  scaledExtPacked,
  packedTrunc2xFp8,
  packedScaledTrunc,
  packTowardZero,
];
