// One use of a scaling op, and the MLIR text that states it.
import { encode } from '../../formats';
import type { Distribution, FloatFormat, RoundingMode } from '../../formats';
import { printFloatLiteral } from '../../ir';

type ScalingDirection = 'truncf' | 'extf';

export interface ScalingTypes<Format = FloatFormat> {
  readonly direction: ScalingDirection;
  /** The input of truncf and the result of extf. */
  readonly wide: Format;
  readonly narrow: Format;
  readonly scale: Format;
  /** Of truncf's last step. */
  readonly rounding: RoundingMode;
}

export interface ScalingCase {
  readonly types: ScalingTypes;
  /** A constant distribution stands for one value. */
  readonly input: Distribution;
}

export const inputFormat = ({ direction, wide, narrow }: ScalingTypes): FloatFormat =>
  direction === 'truncf' ? wide : narrow;
const resultFormat = ({ direction, wide, narrow }: ScalingTypes): FloatFormat =>
  direction === 'truncf' ? narrow : wide;

const typeText = ({ name }: FloatFormat, count: number | undefined): string =>
  count === undefined ? name : `tensor<${count}x${name}>`;

function functionText(
  types: ScalingTypes,
  count: number | undefined,
  constants?: readonly [input: string, scale: string],
): string {
  const [input, scale, result] = [inputFormat(types), types.scale, resultFormat(types)].map((format) =>
    typeText(format, count),
  );
  const keyword = types.direction === 'truncf' && types.rounding !== 'to_nearest_even' ? ` ${types.rounding}` : '';
  return [
    `func.func @scaled(${constants ? '' : `%x: ${input}, %scale: ${scale}`}) -> ${result} {`,
    ...(constants
      ? [`  %x = arith.constant ${constants[0]} : ${input}`, `  %scale = arith.constant ${constants[1]} : ${scale}`]
      : []),
    `  %result = arith.scaling_${types.direction} %x, %scale${keyword}`,
    `    : ${input}, ${scale} to ${result}`,
    `  return %result : ${result}`,
    '}\n',
  ].join('\n');
}

/** A function of an input and a scale: scalars, or tensors of `count` elements. */
export const scalingFunction = (types: ScalingTypes, count?: number): string => functionText(types, count);

const LITERALS_PER_LINE = 4;

/** A function with no arguments that applies one scale to the inputs. */
export function scalingProgram(types: ScalingTypes, inputs: readonly number[], scale: number): string {
  const literal = (format: FloatFormat, value: number): string => printFloatLiteral(format, encode(format, value));
  const literals = inputs.map((value) => literal(inputFormat(types), value));
  if (literals.length === 1) return functionText(types, undefined, [literals[0]!, literal(types.scale, scale)]);
  const list = literals.map((text, i) => (i % LITERALS_PER_LINE === 0 ? `\n    ${text}` : ` ${text}`)).join(',');
  return functionText(types, literals.length, [`dense<[${list}\n  ]>`, `dense<${literal(types.scale, scale)}>`]);
}
