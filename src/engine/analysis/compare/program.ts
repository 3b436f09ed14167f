// A row as a TOSA program that casts the data and casts it back.
import { BF16, E4M3FN, E5M2, F16, F32, encode, integerFormat, printHex } from '../../formats';
import type { Format } from '../../formats';
import { blockScaledTypeOf } from '../../ir';
import { Quantizer } from '../../tensor/quantize';
import type { Sample, Scheme } from '../../tensor/quantize';

/** What tosa.cast can make from f32. */
export const CAST_TARGETS: readonly Format[] = [F16, BF16, E4M3FN, E5M2, integerFormat(8, true)];
const MOST_BLOCKS = 32;
const LITERALS_PER_LINE = 8;

export function isTosaExpressible({ family, rule, element }: Scheme): boolean {
  if (family === 'mx') return rule === 'tosa';
  // The reciprocal of a tensor scale for bf16 does not fit f32.
  return (family === 'scalar' || (family === 'scaled' && element !== BF16)) && CAST_TARGETS.includes(element);
}

/** The shortest decimal that gives the same f32. */
function literal(value: number): string {
  const x = Math.fround(value);
  if (!Number.isFinite(x)) return printHex(F32, encode(F32, x));
  if (Object.is(x, -0)) return '-0.0';
  let digits = 1;
  while (Math.fround(Number(x.toPrecision(digits))) !== x) digits++;
  return String(Number(x.toPrecision(digits))).replace(/^-?\d+(?=e|$)/, '$&.0');
}

function printBlock(values: readonly number[]): string {
  const lines = Array.from({ length: Math.ceil(values.length / LITERALS_PER_LINE) }, (_, line) =>
    values.slice(line * LITERALS_PER_LINE, (line + 1) * LITERALS_PER_LINE).map(literal),
  );
  return `    [${lines.map((line) => line.join(', ')).join(',\n     ')}]`;
}

function narrowType({ family, element }: Scheme): string {
  return family === 'mx' ? blockScaledTypeOf(element).text : element.name;
}

const constant = (name: string, value: string, type: string): string =>
  `%${name} = "tosa.const"() <{values = dense<${value}> : ${type}}> : () -> ${type}`;

function roundTrip(scheme: Scheme, shape: readonly number[], tensorScale: number): string[] {
  const wide = `tensor<${shape.join('x')}xf32>`;
  const narrow = `tensor<${shape.join('x')}x${narrowType(scheme)}>`;
  const casts = (from: string, to: string): string[] => [
    `%quantized = tosa.cast %${from} : (${wide}) -> ${narrow}`,
    `%${to} = tosa.cast %quantized : (${narrow}) -> ${wide}`,
  ];
  if (scheme.family !== 'scaled') return casts('x', 'restored');
  const multiply = (name: string, a: string, b: string): string =>
    `%${name} = tosa.mul %${a}, %${b}, %shift : (${wide}, tensor<1x1xf32>, tensor<1xi8>) -> ${wide}`;
  return [
    constant('scale', literal(tensorScale), 'tensor<1x1xf32>'),
    constant('reciprocal', literal(1 / tensorScale), 'tensor<1x1xf32>'),
    constant('shift', '0', 'tensor<1xi8>'),
    multiply('scaled', 'x', 'reciprocal'),
    ...casts('scaled', 'widened'),
    multiply('restored', 'widened', 'scale'),
  ];
}

/** The program holds the blocks around the given one, a row each, so that it stays short enough to read and share. */
export function tosaProgram(sample: Sample, scheme: Scheme, around: number): string {
  const quantizer = new Quantizer(sample, scheme);
  const { count, capacity } = quantizer.blocking;
  const shown = Math.min(count, MOST_BLOCKS);
  const first = Math.max(0, Math.min(count - shown, around - MOST_BLOCKS / 2));
  const blocks = Array.from({ length: shown }, (_, row) => {
    quantizer.run(first + row);
    return Array.from({ length: capacity }, (_, k) => (k < quantizer.count ? quantizer.original[k]! : 0));
  });
  const wide = `tensor<${shown}x${capacity}xf32>`;
  const part = shown < count ? `blocks ${first} to ${first + shown - 1} of ${count}` : 'all the data';
  const saturates = scheme.family !== 'scalar' || scheme.element.kind === 'integer';
  const ops = [
    constant('x', `[\n${blocks.map(printBlock).join(',\n')}]`, wide),
    ...roundTrip(scheme, [shown, capacity], quantizer.tensorScale),
  ];
  return [
    `// ${scheme.title} (${scheme.variant}) and back. %x holds ${part}, ${capacity} values a row.`,
    ...(saturates ? [] : ['// The comparison saturates; tosa.cast overflows to infinity or NaN.']),
    `func.func @main() -> ${wide} {`,
    ...ops.map((op) => `  ${op}`),
    `  return %restored : ${wide}`,
    '}\n',
  ].join('\n');
}
