import {
  DYNAMIC,
  LIMITS,
  boolAttribute,
  compatibleShapes,
  elementOf,
  operandType,
  quoted,
  resultType,
  typesOf,
} from '../../../ir';
import type { Shape } from '../../../ir';
import {
  boolKind,
  firstFinding,
  haveCompatibleShapes,
  sameOperandsAndResultElementType,
  sameOperandsAndResultShape,
  sizesOnly,
  withinLevel,
} from '../../../opdef';
import type { Check, Evaluation, Finding, OpDefinition, TargetNeeds, ValueSpec } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Accumulator, Numerics, Tensor } from '../../../tensor';
import {
  defineTosaOp,
  flagAttribute,
  keyOfOperandsAndResults,
  operandShape,
  resultShape,
  sizeAt,
  sizesClash,
  tensorND,
} from '../shared';
import { declaredShapes } from './shape-rules';
import { axisNames, spatialSizes } from './spatial-checks';

/** The cosine of `step` in `steps` of a turn, taken as the sine of a small angle so that zeros and symmetries are exact. */
function cosineOfTurn(step: number, steps: number): number {
  const toQuarterTurn = steps / 4 - Math.min(step, steps - step);
  return Math.sin((2 * Math.PI * toQuarterTurn) / steps);
}

/** `isReal` says that the angle is a whole number of half turns along each axis. */
type AddTerm = (place: number, cosine: number, sine: number, isReal: boolean) => void;

/** Calls `addTerm` for each input element that one output element sums, with the cosine and sine that weigh it. */
type TermWalker = (index: number, addTerm: AddTerm) => void;

function termWalker(numerics: Numerics, { element, shape }: Tensor, outputWidth: number): TermWalker {
  const [height, width] = [shape[1]!, shape[2]!];
  // Both sizes are powers of two, so every angle is a whole number of these steps.
  const steps = Math.max(height, width, 4);
  const { round } = numerics.arithmetic(element);
  const cosines = Float64Array.from({ length: steps }, (_, step) => round(cosineOfTurn(step, steps)));
  return (index, addTerm) => {
    const row = Math.floor(index / outputWidth);
    const stepY = ((row % height) * steps) / height;
    const stepX = ((index % outputWidth) * steps) / width;
    let place = Math.floor(row / height) * height * width;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const step = (y * stepY + x * stepX) & (steps - 1);
        const isReal = (((y * stepY) | (x * stepX)) & (steps / 2 - 1)) === 0;
        addTerm(place++, cosines[step]!, cosines[(step - steps / 4) & (steps - 1)]!, isReal);
      }
    }
  };
}

/** The real and the imaginary result of a transform, each the sum of the products that its `AddTerm` adds. */
function transform(
  { numerics, operands, result }: Evaluation,
  outputWidth: number,
  termsFor: (sum: Accumulator) => readonly [real: AddTerm, imaginary: AddTerm],
): Tensor[] {
  const input = operands[0]!;
  const products = 2 * operands.length * input.codes.length * input.shape[1]! * outputWidth;
  if (products > LIMITS.transformProducts) {
    throw new EvaluationError(
      `the transform of ${input.shape.join('x')} is a direct sum of ${products} products, past the limit of ${LIMITS.transformProducts} (one complex plane of 128x128)`,
    );
  }
  const walk = termWalker(numerics, input, outputWidth);
  const sum = numerics.accumulator(input.element);
  return termsFor(sum).map((addTerm, position) =>
    numerics.fillReals(result([input.shape[0]!, input.shape[1]!, outputWidth], position), (index) => {
      walk(index, addTerm);
      return sum.take();
    }),
  );
}

function powersOfTwoFault(sizes: readonly number[]): Finding {
  return firstFinding(sizes, (size, i) =>
    size === DYNAMIC || (BigInt(size) & BigInt(size - 1)) === 0n
      ? undefined
      : `expected ${axisNames(2)[i]!.size} to be a power of two, got ${size}`,
  );
}

const resultsAreFloats: Check = (op) =>
  op.results.every(({ type }) => elementOf(type).kind === 'float') ? undefined : 'requires a floating point type';

const planes = (...names: string[]): ValueSpec[] => names.map((name) => ({ name, type: tensorND(3) }));

const FFT_LEVELS: TargetNeeds = {
  ranksAndSizes: sizesOnly,
  level: (op, context) =>
    firstFinding(declaredShapes(op), (shape) =>
      withinLevel(context, [
        ['H', [sizeAt(shape, 1)], 'MAX_KERNEL'],
        ['W', [sizeAt(shape, 2)], 'MAX_KERNEL'],
      ]),
    ),
};

const fft2d = defineTosaOp({
  name: 'fft2d',
  summary:
    'The discrete Fourier transform of each complex [H, W] plane, both sizes powers of two. The inverse is not divided by H * W.',
  operands: planes('input_real', 'input_imag'),
  attributes: [{ name: 'inverse', kind: boolKind }, flagAttribute('local_bound')],
  results: planes('output_real', 'output_imag'),
  traits: [sameOperandsAndResultElementType, sameOperandsAndResultShape, resultsAreFloats],
  checks: [
    (op) => {
      const [real, imaginary] = declaredShapes(op);
      // Upstream checks a size only where both parts state it.
      const sizes = spatialSizes(imaginary).map((size, i) => (sizeAt(real, i + 1) === DYNAMIC ? DYNAMIC : size));
      return powersOfTwoFault(sizes);
    },
  ],
  target: { ...FFT_LEVELS, typeKey: keyOfOperandsAndResults(0, 1) },
  accuracy: 'exact-in-order',
  evaluate(evaluation) {
    const { op, numerics } = evaluation;
    const [real, imaginary] = [numerics.reals(evaluation.operand(0)), numerics.reals(evaluation.operand(1))];
    const sign = boolAttribute(op, 'inverse') ? -1 : 1;
    const { add, multiply } = numerics.arithmetic(evaluation.operand(0).element);
    // The two products of an element are added to each other before they join the sum.
    const term = (place: number, onReal: number, onImaginary: number): number =>
      add(multiply(real(place), onReal), multiply(imaginary(place), onImaginary));
    return transform(evaluation, evaluation.operand(0).shape[2]!, (sum) => [
      (place, cosine, sine) => sum.add(term(place, cosine, sign * sine)),
      (place, cosine, sine) => sum.add(term(place, -sign * sine, cosine)),
    ]);
  },
  sample: ([element = 'f32']) => ({
    operands: [`tensor<1x4x8x${element}>`, `tensor<1x4x8x${element}>`],
    attributes: 'inverse = false',
    results: [`tensor<1x4x8x${element}>`, `tensor<1x4x8x${element}>`],
  }),
});

const halfWidth = (width: number): number => (width === DYNAMIC ? DYNAMIC : Math.floor(width / 2) + 1);

const resultIsHalfSpectrum: Check = (op) => {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!input || !output) return undefined;
  const wanted: Shape = [input[0]!, input[1]!, halfWidth(input[2]!)];
  if (!compatibleShapes(input.slice(0, 2), output.slice(0, 2))) {
    return `expected batch and height dimensions of input/output to match, got input=${quoted(operandType(op, 0))} output=${quoted(resultType(op))}`;
  }
  if (!sizesClash(wanted[2]!, output[2]!)) return undefined;
  return {
    message: `expected output width to be equal to input_width / 2 + 1, got ${output[2]}`,
    help: `The spectrum of real data is symmetric, so only its first ${wanted[2]} columns are returned.`,
  };
};

const rfft2d = defineTosaOp({
  name: 'rfft2d',
  summary:
    'The discrete Fourier transform of each real [H, W] plane, both sizes powers of two. It returns the first W / 2 + 1 columns, which determine the rest.',
  operands: planes('input_real'),
  attributes: [flagAttribute('local_bound')],
  results: planes('output_real', 'output_imag'),
  traits: [sameOperandsAndResultElementType, resultsAreFloats],
  checks: [
    (op) => {
      const types = typesOf(op.results);
      if (haveCompatibleShapes(types)) return undefined;
      return `expected output shapes to match, got ${types.map(quoted).join(', ')}`;
    },
    (op) => powersOfTwoFault(spatialSizes(operandShape(op, 0))),
    resultIsHalfSpectrum,
  ],
  target: { ...FFT_LEVELS, typeKey: keyOfOperandsAndResults(0) },
  accuracy: 'exact-in-order',
  evaluate(evaluation) {
    const { shape } = evaluation.operand(0);
    const read = evaluation.numerics.reals(evaluation.operand(0));
    return transform(evaluation, halfWidth(shape[2]!), (sum) => [
      (place, cosine) => sum.addProduct(read(place), cosine),
      (place, _, sine, isReal) => {
        // The specification leaves these out, so that an infinite input does not turn a purely real output into NaN.
        if (!isReal) sum.addProduct(read(place), -sine);
      },
    ]);
  },
  sample: ([element = 'f32']) => ({
    operands: [`tensor<1x4x8x${element}>`],
    results: [`tensor<1x4x5x${element}>`, `tensor<1x4x5x${element}>`],
  }),
});

export const FFT_OPS: readonly OpDefinition[] = [fft2d, rfft2d];
