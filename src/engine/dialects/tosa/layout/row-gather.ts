import { MX_BLOCK_SIZE } from '../../../formats';
import { DYNAMIC, elementOf, printInteger, typesOf } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { firstFinding, sizesOnly } from '../../../opdef';
import type { Check, Evaluation, InputSuggestion, SampleOperand, ValueSpec } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  BLOCK_SIZE,
  blockSizeOf,
  changeBlockSize,
  constantScalar,
  defineTosaOp,
  keyOfOperandsAndResults,
  operandShape,
  readScalar,
  resultShape,
  sampleBlockSize,
  sampleScalar,
  sampleTensor,
  sizeAt,
  sizesClash,
} from '../shared';
import { elementKept, keepsElementType, scalarInt32Tensor } from './movement';
import { claimsAgree, dimensionComplaint, gatherRows, indicesTensor, rowsTensor } from './rows';
import type { SizeClaim } from './rows';

const SHAPES_HELP = 'Values of [N, K, C] and indices of [N, W] give a result of [N, W * row_count, C].';

// In both ops the indices and row_count are the last two operands, after one or two tensors of values.
const valueCount = (op: Operation): number => op.operands.length - 2;
const indicesShape = (op: Operation): Shape | undefined => operandShape(op, valueCount(op));
const constantRowCount = (op: Operation): number | undefined => constantScalar(op.operands.at(-1)!);

/** The row count that is given, or else the one that the result type implies. */
function likelyRowCount(...[op, shapeOfOperand]: Parameters<InputSuggestion>): number {
  const implied = Math.floor(sizeAt(resultShape(op), 1) / (shapeOfOperand(valueCount(op))[1] ?? 1));
  return constantRowCount(op) ?? Math.max(implied, 1);
}

const ROW_CHOICE: readonly ValueSpec[] = [
  {
    name: 'indices',
    type: indicesTensor,
    suggest: (op, shapeOfOperand) => {
      const lastStart = (shapeOfOperand(0)[1] ?? 1) - likelyRowCount(op, shapeOfOperand);
      return { kind: 'range', min: 0, max: Math.max(lastStart, 0) };
    },
  },
  {
    name: 'row_count',
    type: scalarInt32Tensor,
    suggest: (op, shapeOfOperand) => ({ kind: 'values', values: [likelyRowCount(op, shapeOfOperand)] }),
  },
];

const rowCountPositive: Check = (op) => {
  const count = constantRowCount(op) ?? 1;
  return count > 0 ? undefined : `requires row_count to be > 0, got ${count}`;
};

const MEANINGS = ['batch', 'rows', 'channels'] as const;

function claimOf(subject: string, shape: Shape | undefined, axis: 0 | 1 | 2, of: string = MEANINGS[axis]): SizeClaim {
  return {
    of,
    size: sizeAt(shape, axis),
    complaint: (known, size) => `expected ${MEANINGS[axis]} of ${subject} to match size ${known}, got ${size}`,
  };
}

/** That a result has W * row_count rows. */
function resultRowClaims(op: Operation, position: number, complaint: SizeClaim['complaint']): SizeClaim[] {
  const [picks, count] = [sizeAt(indicesShape(op), 1), constantRowCount(op)];
  if (picks === DYNAMIC || count === undefined) return [];
  const of = `rows of result ${position}`;
  return [
    { of, size: picks * count },
    { of, size: sizeAt(resultShape(op, position), 1), complaint },
  ];
}

const dataClaims = (op: Operation, resultName: string, rowsComplaint: SizeClaim['complaint']): SizeClaim[] => [
  ...([0, 1, 2] as const).map((axis) => claimOf('values', operandShape(op, 0), axis)),
  claimOf('indices', indicesShape(op), 0),
  claimOf(resultName, resultShape(op), 0),
  claimOf(resultName, resultShape(op), 2),
  ...resultRowClaims(op, 0, rowsComplaint),
];

const scaleClaims = (op: Operation): SizeClaim[] => [
  claimOf('values[1]', operandShape(op, 1), 0),
  claimOf('values[1]', operandShape(op, 1), 1),
  claimOf('values[1]', operandShape(op, 1), 2, 'blocks'),
  claimOf('output[1]', resultShape(op, 1), 0),
  ...resultRowClaims(op, 1, dimensionComplaint('output[1]', 1)),
  claimOf('output[1]', resultShape(op, 1), 2, 'blocks'),
];

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op, operand } = evaluation;
  const rowCount = readScalar(evaluation, op.operands.length - 1);
  if (rowCount <= 0) throw new EvaluationError(`row_count is ${rowCount}, but it must be at least 1`);
  return op.results.map((_, position) => gatherRows(evaluation, position, operand(valueCount(op)), rowCount));
}

const sampleRowChoice = (index: string): SampleOperand[] => [`tensor<1x2x${index}>`, sampleScalar('i32', 2)];

export const rowGather = defineTosaOp({
  name: 'row_gather',
  summary: 'Like gather, but each index picks row_count consecutive rows, starting at the one that it names.',
  operands: [{ name: 'values', type: rowsTensor }, ...ROW_CHOICE],
  results: [{ name: 'output', type: rowsTensor }],
  checks: [
    keepsElementType,
    rowCountPositive,
    (op) =>
      claimsAgree(
        dataClaims(
          op,
          'output',
          (rows, size) => `requires output dimension to be equal to indices[1]*row_count (${rows}), got ${size}`,
        ),
        SHAPES_HELP,
      ),
  ],
  target: { typeKey: keyOfOperandsAndResults(0, 1), constantOperands: ['row_count'], ranksAndSizes: sizesOnly },
  evaluate,
  sample: ([element = 'f32', index = 'i32']) => ({
    operands: [sampleTensor([1, 5, 2], element), ...sampleRowChoice(index)],
    results: [sampleTensor([1, 4, 2], element)],
  }),
});

const listsSuitBlockSize: Check = (op) => {
  const [inputs, results] = [valueCount(op), op.results.length];
  if (inputs < 1 || inputs > 2) return `expects values tensor list length to be 1 or 2, got ${inputs}`;
  if (results !== inputs) {
    return `expects output tensor list length to match values tensor list length, got ${results} results for ${inputs} input tensors`;
  }
  const isPlain = inputs === 1;
  if (isPlain === (blockSizeOf(op) === 1)) return undefined;
  return {
    message: `requires block_size to ${isPlain ? 'be' : 'not be'} BLOCK_SIZE_1 when values tensor list length is ${inputs}`,
    remedies: changeBlockSize(isPlain ? 1 : MX_BLOCK_SIZE),
  };
};

const channelsFormBlocks: Check = (op) => {
  const [channels, blockSize] = [sizeAt(operandShape(op, 0), 2), blockSizeOf(op)];
  if (channels === DYNAMIC || channels % blockSize === 0) return undefined;
  return `expects channels of values[0] (${printInteger(channels)}) to be divisible by block_size (${blockSize})`;
};

const scalesMatchChannels: Check = (op) => {
  if (valueCount(op) === 1) return undefined;
  // By now an operand and its result agree wherever both sizes are known, and a known size is the larger.
  const channelsOf = (position: number): number =>
    Math.max(sizeAt(operandShape(op, position), 2), sizeAt(resultShape(op, position), 2));
  const [channels, scales, blockSize] = [channelsOf(0), channelsOf(1), blockSizeOf(op)];
  if (channels === DYNAMIC || !sizesClash(Math.floor(channels / blockSize), scales)) return undefined;
  return `expects channels of scale tensors to equal C/block_size (${printInteger(channels)}/${blockSize}), got ${printInteger(scales)}`;
};

export const rowGatherBlockScaled = defineTosaOp({
  name: 'row_gather_block_scaled',
  summary:
    'Gathers the same runs of rows from MX data and from its separate tensor of scales. Deprecated: tosa.row_gather takes !tosa.block_scaled tensors.',
  operands: [{ name: 'values', type: rowsTensor, variadic: true }, ...ROW_CHOICE],
  attributes: [BLOCK_SIZE],
  results: [{ name: 'output', type: rowsTensor, variadic: true }],
  checks: [
    listsSuitBlockSize,
    (op) => firstFinding(op.results, (_, i) => elementKept(op, i, i, `values[${i}]`, `output[${i}]`)),
    rowCountPositive,
    channelsFormBlocks,
    (op) =>
      claimsAgree(
        [
          ...dataClaims(op, 'output[0]', dimensionComplaint('output[0]', 1)),
          ...(valueCount(op) === 2 ? scaleClaims(op) : []),
        ],
        SHAPES_HELP,
      ),
    scalesMatchChannels,
  ],
  target: {
    typeKey: (op) => typesOf([...op.operands, ...op.results]).map(elementOf),
    constantOperands: ['row_count'],
    ranksAndSizes: false,
  },
  evaluate,
  sample: (types) => {
    // A row of four types is the form without scales.
    const isPlain = types.length === 4;
    const [element = 'f8E4M3FN', index = 'i32'] = [types[0], types[isPlain ? 1 : 2]];
    const tensors = (rows: number): string[] =>
      isPlain
        ? [`tensor<1x${rows}x2x${element}>`]
        : [`tensor<1x${rows}x32x${element}>`, `tensor<1x${rows}x1xf8E8M0FNU>`];
    return {
      operands: [...tensors(5), ...sampleRowChoice(index)],
      attributes: sampleBlockSize(isPlain ? 1 : MX_BLOCK_SIZE),
      results: tensors(4),
    };
  },
});
