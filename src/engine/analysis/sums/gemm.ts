// A kernel's matrices, as the dot product behind each element of its output.
import { E8M0, F32, createRounder, findFloatFormat, printNumber } from '../../formats';
import type { DotProduct, FactorList, FactorType, FloatFormat } from '../../formats';
import { elementCount } from '../../ir';
import { EvaluationError, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';

export interface GemmData<Data = Tensor> {
  readonly a: Data;
  readonly b: Data;
  /** What the products are added to: the output's shape, or one row of it. */
  readonly c?: Data;
  readonly output: Data;
  /** One for each block along K; or else one for each row or column, or one in all, by which the sum is multiplied. */
  readonly aScales?: Data;
  readonly bScales?: Data;
}

/** The formats that the kernel had, where the data holds their values in a wider one. */
export interface GemmFormats {
  readonly element?: string;
  readonly bElement?: string;
  readonly result?: string;
}

export interface Gemm {
  readonly shape: readonly number[];
  readonly terms: number;
  readonly a: FactorType;
  readonly b: FactorType;
  readonly result: FloatFormat;
  readonly hasInitial: boolean;
  /** Whether B has K as its last axis. */
  readonly isTransposed: boolean;
  readonly dotAt: (index: number) => DotProduct;
  /** What the sum is multiplied by. */
  readonly factorAt?: Reader;
  readonly outputAt: Reader;
}

/** Compensated, so that it is far more exact than any model. */
export function referenceSum({ a, b, initial }: DotProduct): number {
  let [sum, lost] = [initial, 0];
  for (let k = 0; k < a.values.length; k++) {
    const term = a.values[k]! * b.values[k]!;
    const next = sum + term;
    lost += Math.abs(sum) >= Math.abs(term) ? sum - next + term : term - next + sum;
    sum = next;
  }
  return Number.isFinite(sum) ? sum + lost : sum;
}

function refuse(reason: string): never {
  throw new EvaluationError(reason);
}

const printShape = ({ shape }: Tensor): string => shape.join('x') || 'a scalar';

/** The named format, once it is seen to hold every element. */
function formatFor(name: string, tensor: Tensor, wanted = tensor.format.name): FloatFormat {
  const format = findFloatFormat(wanted) ?? refuse(`${name} needs a float format, and ${wanted} is none`);
  const [read, round] = [valueReader(tensor), createRounder(format)];
  for (let i = 0; format !== tensor.format && i < tensor.codes.length; i++) {
    // A print-out gives the shortest decimal for an f32, which is not that f32 exactly.
    const value = format.bits <= 32 ? Math.fround(read(i)) : read(i);
    if (!Object.is(round(value), value))
      refuse(`${name} holds ${printNumber(read(i))}, which is no ${wanted}; give the values that the kernel had`);
  }
  return format;
}

function readerIn(format: FloatFormat, tensor: Tensor): Reader {
  const [read, round] = [valueReader(tensor), createRounder(format)];
  return format === tensor.format ? read : (index) => round(read(index));
}

interface Operand {
  readonly type: FactorType;
  readonly listAt: (line: number) => FactorList;
  readonly factorAt?: Reader;
}

/** A line is a row of A or a column of B. `placeOf` gives the place of one of its items, where each line has `length`. */
function operandOf(
  name: string,
  tensor: Tensor,
  format: FloatFormat,
  scales: Tensor | undefined,
  terms: number,
  placeOf: (data: Tensor, line: number, k: number, length: number) => number,
): Operand {
  const [read, lines] = [readerIn(format, tensor), tensor.codes.length / terms];
  const valuesAt = (line: number): Float64Array =>
    Float64Array.from({ length: terms }, (_, k) => read(placeOf(tensor, line, k, terms)));
  const plain = { type: { format }, listAt: (line: number) => ({ values: valuesAt(line) }) };
  if (!scales) return plain;
  const [scaleAt, count] = [valueReader(scales), scales.codes.length];
  if (scales.format.kind !== 'float')
    refuse(`the scales of ${name} are integers; name their format, such as f8E8M0FNU`);
  if (count === 1 || (count === lines && scales.format.bits > 8))
    return { ...plain, factorAt: (line) => Math.fround(scaleAt(line % count)) };
  const blocks = count / lines;
  if (!Number.isInteger(blocks) || terms % blocks !== 0)
    refuse(
      `the scales of ${name} are ${printShape(scales)}, which is no whole number of blocks for each of its ${lines} lines of ${terms}`,
    );
  const holds = (scale: FloatFormat): boolean =>
    Array.from({ length: count }, (_, i) => scaleAt(i)).every((x) => Object.is(createRounder(scale)(x), x));
  const scale =
    scales.format.bits === 8
      ? scales.format
      : ([E8M0, findFloatFormat('f8E4M3FN')!].find(holds) ??
        refuse(`the block scales of ${name} are neither f8E8M0FNU nor f8E4M3FN`));
  return {
    type: { format, scale },
    listAt(line) {
      const factors = Float64Array.from({ length: terms }, (_, k) =>
        scaleAt(placeOf(scales, line, Math.floor((k * blocks) / terms), blocks)),
      );
      return { values: valuesAt(line).map((value, k) => value * factors[k]!), scales: factors };
    },
  };
}

/** Each way to read the matrices. A square B can be read in two. Throws `EvaluationError`. */
export function readGemm({ a, b, c, output, aScales, bScales }: GemmData, formats: GemmFormats): Gemm[] {
  const [terms = 0, count] = [a.shape.at(-1), output.codes.length];
  if (terms === 0 || count === 0 || a.codes.length === 0) refuse('A and the output must have elements');
  const [aLines, bLines] = [a.codes.length / terms, b.codes.length / terms];
  // Two lists of vectors with one result for each pair are a batch of single dot products.
  const isPaired = a.shape.join() === b.shape.join() && count === aLines;
  const batches = isPaired ? aLines : elementCount(b.shape.slice(0, -2));
  const [rows, columns] = [aLines / batches, bLines / batches];
  const layouts = isPaired || b.shape.length === 1 ? [true] : [false, true];
  const fitting = layouts.filter((isTransposed) => b.shape.at(isTransposed ? -1 : -2) === terms);
  if (fitting.length === 0 || !Number.isInteger(rows))
    refuse(`A is ${printShape(a)} and B is ${printShape(b)}, so they share no K`);
  if (count !== aLines * columns)
    refuse(`the output is ${printShape(output)}, but A times B has ${aLines}x${columns} elements`);
  if (c && ![count, columns].includes(c.codes.length))
    refuse(`C is ${printShape(c)}, which is neither the output's shape nor one row of it`);
  const result = formatFor('the output', output, formats.result);
  const initialAt = c && readerIn(result.bits > 32 ? result : F32, c);
  const left = operandOf(
    'A',
    a,
    formatFor('A', a, formats.element),
    aScales,
    terms,
    (_, line, k, length) => line * length + k,
  );
  const bFormat = formatFor('B', b, formats.bElement ?? formats.element);
  return fitting.map((isTransposed) => {
    // Block scales often keep K last although B does not.
    const hasKLast = (data: Tensor, length: number): boolean =>
      isTransposed || (data !== b && data.shape.at(-2) !== length);
    const right = operandOf('B', b, bFormat, bScales, terms, (data, line, k, length) =>
      hasKLast(data, length)
        ? line * length + k
        : (Math.floor(line / columns) * length + k) * columns + (line % columns),
    );
    const rowOf = (index: number): number => Math.floor(index / columns);
    const columnOf = (index: number): number => Math.floor(rowOf(index) / rows) * columns + (index % columns);
    const factorAt: Reader = (index) =>
      Math.fround((left.factorAt?.(rowOf(index)) ?? 1) * (right.factorAt?.(columnOf(index)) ?? 1));
    return {
      shape: output.shape.length > 1 || isPaired ? output.shape : [aLines, columns],
      terms,
      a: left.type,
      b: right.type,
      result,
      hasInitial: c !== undefined,
      isTransposed,
      dotAt: (index) => ({
        a: left.listAt(rowOf(index)),
        b: right.listAt(columnOf(index)),
        initial: initialAt?.(index % c!.codes.length) ?? 0,
      }),
      factorAt: (left.factorAt ?? right.factorAt) && factorAt,
      outputAt: readerIn(result, output),
    };
  });
}
