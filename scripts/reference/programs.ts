// A random program around one op. Every operand is a constant, so its text is all that either side needs.
import { runEach } from '../../src/engine/api';
import type { ProgramText } from '../../src/engine/api';
import { MX_BLOCK_SIZE, decode } from '../../src/engine/formats';
import type { Format } from '../../src/engine/formats';
import {
  blockScaledType,
  bytesPerElement,
  elementCount,
  elementOf,
  formatOf,
  printTypes,
  shapeOf,
  typesOf,
  withElement,
} from '../../src/engine/ir';
import type { Operation, Type } from '../../src/engine/ir';
import { specAt } from '../../src/engine/opdef';
import type { InputNeed, OpDefinition, Sample } from '../../src/engine/opdef';
import { printOperation } from '../../src/engine/syntax';
import type { Tensor } from '../../src/engine/tensor';
import type { Dice } from '../mutate/dice';
import { STYLES, elementCodes, scaleCodes } from './values';
import type { Style, Wanted } from './values';
import { RELEASE, variantOf, verifiedOp } from './variants';

const ATTEMPTS = 12;
const SMALL_OPERANDS: Readonly<Record<string, InputNeed>> = {
  shift: { kind: 'range', min: 2, max: 48 },
  start: { kind: 'range', min: 0, max: 1 },
  size: { kind: 'range', min: 2, max: 2 },
  row_count: { kind: 'range', min: 1, max: 2 },
};

interface Data {
  readonly type: Type;
  readonly format: Format;
  readonly codes: readonly bigint[];
  readonly scales: readonly bigint[];
}

export interface Program {
  readonly op: Operation;
  readonly definition: OpDefinition;
  readonly style: Style;
  /** For each operand; undefined where the sample's own constant stays. */
  readonly data: readonly (Data | undefined)[];
  readonly text: string;
  /** The same, on the magnitudes of its operands. */
  readonly magnitudesText: string;
  readonly results: readonly Tensor[];
}

/** The results of a program's function, or why it has none. */
export function resultsOf(text: ProgramText): Tensor[] | string {
  const step = runEach(text, { release: RELEASE.id }).next();
  if (step.done) return step.value[0]?.message ?? 'there is no function';
  return 'error' in step.value ? step.value.error : step.value.results.map(({ tensor }) => tensor);
}

function valuesAttribute({ type, format, codes, scales }: Data): string {
  const element = elementOf(type);
  const scaled =
    element.kind === 'block-scaled' ? withElement(type, blockScaledType(element.valueType, scales.map(Number))) : type;
  const hex = codes.map((code) =>
    Buffer.from(code.toString(16).padStart(2 * bytesPerElement(format), '0'), 'hex')
      .reverse()
      .toString('hex'),
  );
  // The translator reads plain mxint8 only from a string for each element.
  const rows = (items: string[], size: number): string[] =>
    Array.from({ length: items.length / size }, (_, i) => `[${items.slice(i * size, (i + 1) * size).join(', ')}]`);
  const [literal] =
    element.kind === 'mxint8'
      ? shapeOf(type)!.reduceRight(
          rows,
          hex.map((byte) => `"0x${byte}"`),
        )
      : [`"0x${hex.join('')}"`];
  return `values = dense<${literal}> : ${scaled.text}`;
}

function magnitudesOf(data: Data): Data {
  const { format } = data;
  const negate = (code: bigint): bigint =>
    format.kind === 'float'
      ? code ^ (1n << BigInt(format.bits - 1))
      : BigInt.asUintN(format.bits, code === -format.minCode ? format.maxCode : -code);
  return { ...data, codes: data.codes.map((code) => (decode(format, code) < 0 ? negate(code) : code)) };
}

function randomData(type: Type, wanted: Pick<Wanted, 'style' | 'need'> & { target?: Format }, dice: Dice): Data {
  const [format, count] = [formatOf(elementOf(type))!, elementCount(shapeOf(type)!)];
  const codes = elementCodes({ ...wanted, format, count, target: wanted.target ?? format }, dice);
  const blocks = elementOf(type).kind === 'block-scaled' ? count / MX_BLOCK_SIZE : 0;
  return { type, format, codes, scales: scaleCodes(blocks, wanted.style, dice) };
}

function dataFor(definition: OpDefinition, op: Operation, style: Style, dice: Dice): (Data | undefined)[] {
  const result = op.results[0] && formatOf(elementOf(op.results[0].type));
  return op.operands.map(({ type, definingOp }, position) => {
    const [format, count] = [formatOf(elementOf(type)), elementCount(shapeOf(type) ?? [])];
    const spec = specAt(definition.operands, op.operands.length, position);
    // A zero point, a shift or a count is often wrong if it is random.
    const isScalar = definingOp && count === 1 && spec?.name !== 'pad_const';
    const mustBeZero = spec?.name.endsWith('_zp') && format?.name !== 'i8';
    if (!format || (isScalar && (mustBeZero || dice.below(3) === 0))) return undefined;
    const suggested = spec?.suggest?.(op, (other) => shapeOf(op.operands[other]!.type)!);
    const need = SMALL_OPERANDS[spec?.name ?? ''] ?? suggested;
    const data = randomData(type, { style, target: result, need }, dice);
    const isPositive = spec?.name === 'multiplier' || (need?.kind === 'range' && style !== 'edges');
    return isPositive ? magnitudesOf(data) : data;
  });
}

/** Ops that make the effect of one with no tensor result visible, and the type of `%seen`. */
function observerOf(op: Operation, sizes: string): [ops: string[], type: string] {
  const [operand, result] = [op.operands[0]?.type, op.results[0]?.type];
  if (result?.kind === 'shape') {
    const [one, tiled] = [`tensor<${'1x'.repeat(result.rank)}i8>`, `tensor<${sizes || '?x'.repeat(result.rank)}i8>`];
    const ops = [
      `%one = "tosa.const"() <{values = dense<1> : ${one}}> : () -> ${one}`,
      `%seen = "tosa.tile"(%one, %0) : (${one}, ${result.text}) -> ${tiled}`,
    ];
    return [ops, tiled];
  }
  if (operand?.kind === 'tensor')
    return [[`%seen = "tosa.variable_read"() <{name = "state"}> : () -> ${operand.text}`], operand.text];
  return [['%seen = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>'], 'tensor<1xi8>'];
}

function textOf(op: Operation, sample: Sample, data: readonly (Data | undefined)[], sizes = ''): string {
  const constants = op.operands.map(({ definingOp: kept }, i) => {
    return `%in${i} = ${data[i] ? `"tosa.const"() <{${valuesAttribute(data[i])}}> : () -> ${data[i].type.text}` : printOperation(kept!, { ...RELEASE, generic: true }).replace(/^\S+ = /, '')}`;
  });
  const names = sample.results.map((_, i) => `%${i}`).join(', ');
  const line = [
    names && `${names} =`,
    `"${op.name}"(${op.operands.map((_, i) => `%in${i}`).join(', ')})`,
    sample.attributes && `<{${sample.attributes}}>`,
    sample.regions,
    `: (${printTypes(typesOf(op.operands))}) -> (${sample.results.join(', ')})`,
  ];
  const isSeen = op.results[0]?.type.kind === 'tensor';
  const [observers, types] = isSeen ? [[], sample.results.join(', ')] : observerOf(op, sizes);
  const body = [
    ...constants,
    line.filter(Boolean).join(' '),
    ...observers,
    `return ${isSeen ? names : '%seen'} : ${types}`,
  ];
  return `${sample.preamble ?? ''}\nfunc.func @main() -> (${types}) {\n${body.map((text) => `  ${text}\n`).join('')}}\n`;
}

/** `types` is a row of the op's support table. It gives the reason if Narrowcast runs no such program. */
export function randomProgram(definition: OpDefinition, types: readonly string[], dice: Dice): Program | string {
  const original = definition.sample!(types);
  // Most programs keep to the preconditions, since the reference model gives nothing to compare for the others.
  const mayBeUndefined = dice.below(8) === 0;
  let outcome: Program | string = 'its sample does not verify';
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    let sample = attempt < ATTEMPTS - 2 ? variantOf(definition, original, dice) : original;
    const op = verifiedOp(definition, sample);
    if (!op) continue;
    const style = dice.pick([...STYLES]);
    if (op.name === 'tosa.const')
      sample = { ...sample, attributes: valuesAttribute(randomData(op.results[0]!.type, { style }, dice)) };
    const data = dataFor(definition, op, style, dice);
    const results = resultsOf(textOf(op, sample, data));
    if (typeof results === 'string') {
      if (typeof outcome === 'string') outcome = results;
      continue;
    }
    // The reference model checks a tiled tensor's declared shape against the shape that it computes.
    const sizes = results[0]!.shape.map((size) => `${size}x`).join('');
    if (results[0]!.codes.length === 0) continue;
    const magnitudesText = textOf(
      op,
      sample,
      data.map((operand) => operand && magnitudesOf(operand)),
      sizes,
    );
    outcome = { op, definition, style, data, results, text: textOf(op, sample, data, sizes), magnitudesText };
    if (mayBeUndefined || results.every(({ undefinedElements }) => !undefinedElements)) break;
  }
  return outcome;
}
