import { arrayAttribute, elementOf, operandType, resultType, typeAttribute } from '../../../ir';
import type { Operation } from '../../../ir';
import { AS_FOR_FLOATS, sizesOnly, withinLevel } from '../../../opdef';
import type { AttributeSpec, Check, Evaluation, OpDefinition, Sample, TargetNeeds, ValueSpec } from '../../../opdef';
import {
  ACC_TYPE,
  NAN_MODE,
  constantSizes,
  defineTosaOp,
  keyOfOperandsAndResults,
  readSizes,
  sameElementTypes,
  sampleScalar,
  sampleShape,
  shapeOfRank,
  tensorND,
  zeroPointOperand,
} from '../shared';
import { AVERAGE_CHECKS, poolSettingsFault, poolShapeFault } from './pool-checks';
import type { PoolSettings } from './pool-checks';
import { averagePool, maxPool } from './pool-kernels';
import { sizesAttribute } from './spatial-checks';

/** A pool's kernel, stride and padding are its attributes, or in the adaptive form its last three operands. */
interface PoolForm {
  readonly suffix: string;
  readonly remark: string;
  readonly operands: readonly ValueSpec[];
  readonly attributes: readonly AttributeSpec[];
  readonly declared: (op: Operation) => Partial<PoolSettings>;
  readonly actual: (evaluation: Evaluation) => PoolSettings;
  readonly sample: { readonly operands: Sample['operands']; readonly attributes: readonly string[] };
}

const attributeSettings = (op: Operation): PoolSettings => ({
  kernel: arrayAttribute(op, 'kernel'),
  stride: arrayAttribute(op, 'stride'),
  pad: arrayAttribute(op, 'pad'),
});

function operandSettings<Values>(
  op: Operation,
  read: (position: number) => Values,
): Record<keyof PoolSettings, Values> {
  const first = op.operands.length - 3;
  return { kernel: read(first), stride: read(first + 1), pad: read(first + 2) };
}

const FIXED: PoolForm = {
  suffix: '',
  remark: '',
  operands: [],
  attributes: [sizesAttribute('kernel', 2), sizesAttribute('stride', 2), sizesAttribute('pad', 4)],
  declared: attributeSettings,
  actual: ({ op }) => attributeSettings(op),
  sample: {
    operands: [],
    attributes: ['kernel = array<i64: 2, 2>', 'stride = array<i64: 2, 2>', 'pad = array<i64: 0, 0, 0, 0>'],
  },
};

const ADAPTIVE: PoolForm = {
  suffix: '_adaptive',
  remark: ' Kernel, stride and padding are shape operands, so they can be computed from the size of the input.',
  operands: [
    { name: 'kernel', type: shapeOfRank(2) },
    { name: 'stride', type: shapeOfRank(2) },
    { name: 'pad', type: shapeOfRank(4) },
  ],
  attributes: [],
  declared: (op) => operandSettings(op, (position) => constantSizes(op, position)),
  actual: (evaluation) => operandSettings(evaluation.op, (position) => readSizes(evaluation, position)),
  sample: { operands: [sampleShape(2, 2), sampleShape(2, 2), sampleShape(0, 0, 0, 0)], attributes: [] },
};

const INPUT: ValueSpec = { name: 'input', type: tensorND(4) };
const OUTPUT: ValueSpec = { name: 'output', type: tensorND(4) };

const keepsElementType: Check = (op) => sameElementTypes(operandType(op, 0), resultType(op));

const windowChecks = ({ declared }: PoolForm): Check[] => [
  (op) => poolSettingsFault(declared(op)),
  (op) => poolShapeFault(op, declared(op)),
];

const poolLevels = ({ declared }: PoolForm): TargetNeeds => ({
  ranksAndSizes: sizesOnly,
  level(op, context) {
    const { kernel, stride, pad } = declared(op);
    return withinLevel(context, [
      ['kernel', kernel, 'MAX_KERNEL'],
      ['stride', stride, 'MAX_STRIDE'],
      ['pad', pad, 'MAX_KERNEL'],
    ]);
  },
});

const defineAveragePool = (form: PoolForm): OpDefinition =>
  defineTosaOp({
    name: `avg_pool2d${form.suffix}`,
    summary: `Averages each window of an NHWC image, summing in acc_type. Padding does not count towards the average.${form.remark}`,
    operands: [INPUT, zeroPointOperand('input_zp'), zeroPointOperand('output_zp'), ...form.operands],
    attributes: [...form.attributes, ACC_TYPE],
    results: [OUTPUT],
    checks: [
      (op, rules) => (rules.averagePoolKeepsType ? keepsElementType(op, rules) : undefined),
      ...windowChecks(form),
      ...AVERAGE_CHECKS,
    ],
    target: {
      ...poolLevels(form),
      typeKey: (op) =>
        [...[0, 1, 2].map((i) => operandType(op, i)), typeAttribute(op, ACC_TYPE.name), resultType(op)].map(elementOf),
      constantOperands: ['input_zp', 'output_zp'],
    },
    accuracy: 'exact-in-order',
    evaluate: (evaluation) => [averagePool(evaluation, form.actual(evaluation))],
    onReals: { rounds: () => true },
    sample: ([input = 'f32', inputZp = input, outputZp = input, accumulator = 'f32', output = input]) => ({
      operands: [`tensor<1x4x4x2x${input}>`, sampleScalar(inputZp), sampleScalar(outputZp), ...form.sample.operands],
      attributes: [...form.sample.attributes, `acc_type = ${accumulator}`].join(', '),
      results: [`tensor<1x2x2x2x${output}>`],
    }),
  });

const defineMaxPool = (form: PoolForm): OpDefinition =>
  defineTosaOp({
    name: `max_pool2d${form.suffix}`,
    summary: `Takes the largest element of each window of an NHWC image. Padding takes no part.${form.remark}`,
    operands: [INPUT, ...form.operands],
    attributes: [...form.attributes, NAN_MODE],
    results: [OUTPUT],
    syntax: { kind: 'functional', bareEnums: true },
    checks: [keepsElementType, ...windowChecks(form)],
    target: { ...poolLevels(form), typeKey: keyOfOperandsAndResults(0) },
    evaluate: (evaluation) => [maxPool(evaluation, form.actual(evaluation))],
    onReals: AS_FOR_FLOATS,
    sample: ([input = 'f32', output = input]) => ({
      operands: [`tensor<1x4x4x2x${input}>`, ...form.sample.operands],
      attributes: form.sample.attributes.join(', '),
      results: [`tensor<1x2x2x2x${output}>`],
    }),
  });

export const POOL_OPS: readonly OpDefinition[] = [FIXED, ADAPTIVE].flatMap((form) => [
  defineAveragePool(form),
  defineMaxPool(form),
]);
