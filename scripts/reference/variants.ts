// Other shapes and attributes for an op's sample. Changes are made blindly, and kept if the op is still valid.
import { MX_BLOCK_SIZE } from '../../src/engine/formats';
import { compile } from '../../src/engine/compile';
import { elementCount, isStatic, shapeOf, walk } from '../../src/engine/ir';
import type { Operation } from '../../src/engine/ir';
import { sampleProgram } from '../../src/engine/opdef';
import type { OpDefinition, Sample, SampleOperand, Target } from '../../src/engine/opdef';
import { RELEASES } from '../../src/engine/releases';
import { inferResultTypes } from '../../src/engine/run/result-types';
import { STRICT_VALIDATION, validateModule } from '../../src/engine/target';
import type { Dice } from '../mutate/dice';

/** The newest, which has every op. */
export const RELEASE = RELEASES['llvm-2026-11'];

const TARGET: Target = {
  version: '1.1.draft',
  level: '8k',
  profiles: ['pro_int', 'pro_fp'],
  extensions: RELEASE.rules.extensions,
};
const CHANGES_TRIED = 12;
const MOST_ELEMENTS = 4096;

const SIZES = /(?<=^tensor<)(?:\d+x)*/;
const sizesOf = (type: string): number[] => (SIZES.exec(type)?.[0].match(/\d+/g) ?? []).map(Number);
const withSizes = (type: string, sizes: readonly number[]): string =>
  type.replace(SIZES, sizes.map((size) => `${size}x`).join(''));

type Change = (sample: Sample, dice: Dice) => Sample;

/** Changes the shapes of the arguments and results, or of one argument. */
function reshaped(sample: Sample, change: (sizes: number[]) => number[], only?: number): Sample {
  const changed = (type: string): string => withSizes(type, change(sizesOf(type)));
  return {
    ...sample,
    operands: sample.operands.map((operand, i) =>
      typeof operand === 'string' && i === (only ?? i) ? changed(operand) : operand,
    ),
    results: only === undefined ? sample.results.map(changed) : sample.results,
  };
}

function withConstants(sample: Sample, change: (constant: readonly number[]) => number[], only?: number): Sample {
  const changed = (operand: SampleOperand, i: number): SampleOperand =>
    typeof operand === 'string' || typeof operand.constant === 'number' || i !== (only ?? i)
      ? operand
      : { ...operand, constant: change(operand.constant) };
  return { ...sample, operands: sample.operands.map(changed) };
}

const renameSize: Change = (sample, dice) => {
  const [from, to] = [1 + dice.below(4), 1 + dice.below(9)];
  const rename = (sizes: readonly number[]): number[] => sizes.map((size) => (size === from ? to : size));
  return withConstants(reshaped(sample, rename), dice.below(2) === 0 ? rename : (sizes) => [...sizes]);
};

const resizeOneAxis: Change = (sample, dice) => {
  const [axis, size] = [dice.below(4), dice.pick([1, 1, 2, 3, 5, 7, 8, MX_BLOCK_SIZE])];
  const only = dice.pick([undefined, dice.below(sample.operands.length || 1)]);
  return reshaped(sample, (sizes) => sizes.map((old, i) => (i === axis ? size : old)), only);
};

const stretchLastAxis: Change = (sample, dice) => {
  const factor = 2 + dice.below(2);
  const stretch = (sizes: number[]): number[] =>
    sizes.map((size, i) => (i === sizes.length - 1 ? size * factor : size));
  // A bias, of rank 1, keeps its length.
  return reshaped(sample, (sizes) => (sizes.length > 1 ? stretch(sizes) : sizes));
};

const addAxis: Change = (sample, dice) => {
  const size = 1 + dice.below(3);
  return reshaped(sample, (sizes) => [size, ...sizes]);
};

const changeShapeOperand: Change = (sample, dice) =>
  withConstants(
    sample,
    (sizes) => sizes.map((size) => (dice.below(2) === 0 ? size : dice.pick([size - 1, size + 1, dice.below(7)]))),
    dice.below(sample.operands.length || 1),
  );

const ALTERNATIVES = [
  ['true', 'false'],
  ['SINGLE_ROUND', 'DOUBLE_ROUND', 'INEXACT_ROUND'],
  ['NEAREST_NEIGHBOR', 'BILINEAR'],
];

const changeAttribute: Change = (sample, dice) => {
  const other = (word: string): string =>
    /\d/.test(word)
      ? word.replace(/\d+/, String(dice.below(4)))
      : dice.pick(ALTERNATIVES.find((words) => words.includes(word))!);
  const words = new RegExp(`(?<= )\\d+|${ALTERNATIVES.flat().join('|')}`, 'g');
  const attributes = dice.replace(sample.attributes ?? '', words, other);
  if (!attributes.includes('per_channel = true')) return { ...sample, attributes };
  const channels = sizesOf(sample.operands[0] as string).slice(-1);
  const operands = sample.operands.map((operand, i) =>
    typeof operand !== 'string' && (i === 1 || i === 2)
      ? { ...operand, type: withSizes(operand.type, channels) }
      : operand,
  );
  return { ...sample, attributes, operands };
};

const permute: Change = (sample, dice) => {
  const axes = sizesOf(typeof sample.operands[0] === 'string' ? sample.operands[0] : '').map((_, i) => i);
  const order = [...axes].map(() => axes.splice(dice.below(axes.length), 1)[0]);
  return { ...sample, attributes: sample.attributes?.replace(/(?<=perms = array<i32: )[^>]*/, order.join(', ')) };
};

const OPTIONAL_ATTRIBUTES: Readonly<Record<string, string>> = {
  nan_mode: '#tosa.nan_mode<IGNORE>',
  input_unsigned: 'true',
};

/** The op, if its program verifies and validates. */
export function verifiedOp(definition: OpDefinition, sample: Sample, mustVerify = true): Operation | undefined {
  const [piece] = compile(sampleProgram({ ...definition, sample: () => sample })!, RELEASE, { split: false });
  let last: Operation | undefined;
  walk(piece!.module, (op) => (last = op.name === definition.name ? op : last));
  const isValid = (): boolean =>
    piece!.diagnostics.length === 0 && validateModule(piece!.module, RELEASE, TARGET, STRICT_VALIDATION).length === 0;
  return !mustVerify || isValid() ? last : undefined;
}

function withInferredResults(definition: OpDefinition, sample: Sample): Sample {
  const op = verifiedOp(definition, sample, false);
  const shapes = (op && inferResultTypes(op, RELEASE))?.map(shapeOf) ?? [];
  return {
    ...sample,
    results: sample.results.map((type, i) => (isStatic(shapes[i]) ? withSizes(type, shapes[i]) : type)),
  };
}

export function variantOf(definition: OpDefinition, original: Sample, dice: Dice): Sample {
  const addOptional: Change = (sample) => {
    const added = definition.attributes
      .filter(({ name }) => name in OPTIONAL_ATTRIBUTES && !sample.attributes?.includes(name))
      .map(({ name }) => `${name} = ${OPTIONAL_ATTRIBUTES[name]}`);
    return { ...sample, attributes: [sample.attributes, ...added].filter(Boolean).join(', ') };
  };
  const changes = [renameSize, resizeOneAxis, resizeOneAxis, stretchLastAxis, addAxis, permute, addOptional];
  let sample = original;
  for (let tries = 0; tries < CHANGES_TRIED; tries++) {
    const change = dice.pick(tries % 2 === 0 ? changes : [changeAttribute, changeShapeOperand]);
    const changed = change(sample, dice);
    if (JSON.stringify(changed) === JSON.stringify(sample)) continue;
    const variant = withInferredResults(definition, changed);
    const types = [...variant.operands.filter((operand) => typeof operand === 'string'), ...variant.results];
    const fits = types.map((type) => elementCount(sizesOf(type))).every((count) => count > 0 && count <= MOST_ELEMENTS);
    if (fits && verifiedOp(definition, variant)) sample = variant;
  }
  return sample;
}
