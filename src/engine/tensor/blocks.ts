// Quantizing to a block-scaled type, as Compare's rows with TOSA's rule do.
import { F64, MX_BLOCK_SIZE, NEAREST_EVEN, SATURATING, scaleCode } from '../formats';
import type { Format } from '../formats';
import type { TensorBuilder } from './builder';
import { BlockQuantizer } from './quantize/quantizer';
import { tosaBlockScheme } from './quantize/scheme';
import type { Reader } from './read';
import { EvaluationError, checkedCount, requireFormat } from './tensor';
import type { Layout, Tensor } from './tensor';
import { realWriter } from './write';

function allocateScales({ shape }: Layout): Uint8Array {
  if ((shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0) {
    throw new EvaluationError(`the last dimension of a block-scaled tensor must be a multiple of ${MX_BLOCK_SIZE}`);
  }
  return new Uint8Array(checkedCount(shape) / MX_BLOCK_SIZE);
}

const quantizers = new WeakMap<Format, BlockQuantizer>();

function quantizerFor(element: Format): BlockQuantizer {
  if (!quantizers.has(element)) quantizers.set(element, new BlockQuantizer(tosaBlockScheme(element), MX_BLOCK_SIZE));
  return quantizers.get(element)!;
}

/** `format` is how the elements are stored. */
export function fillBlocks(builder: TensorBuilder, layout: Layout, format: Format, compute: Reader): Tensor {
  const scales = builder.draftScales ?? allocateScales(layout);
  const quantizer = quantizerFor(requireFormat(layout.element));
  const { original, scaled, fitted } = quantizer;
  const startBlock = (first: number): void => {
    for (let k = 0; k < MX_BLOCK_SIZE; k++) {
      builder.index = first + k;
      original[k] = compute(first + k);
    }
    builder.index = first;
    quantizer.quantize(MX_BLOCK_SIZE);
    // In f64 a block needs no scale, so one infinity does not cost it its other elements.
    const isUnscaled = format === F64 && Number.isNaN(fitted.scale);
    if (isUnscaled) scaled.set(original);
    scales[first / MX_BLOCK_SIZE] = scaleCode(isUnscaled ? 1 : fitted.scale);
  };
  const data = builder.build(layout, format, (codes) => {
    const write = realWriter(format, codes, format === F64 ? NEAREST_EVEN : SATURATING, builder.markUndefined);
    return (index) => {
      const k = index % MX_BLOCK_SIZE;
      if (k === 0) startBlock(index);
      write(index, format === F64 ? scaled[k]! : quantizer.stored(k));
    };
  });
  return { ...data, scales };
}
