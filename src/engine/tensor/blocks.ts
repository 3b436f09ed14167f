// Quantizing to a block-scaled type, with scales by its rule.
import { F64, MX_BLOCK_SIZE, NEAREST_EVEN, SATURATING, scaleCode } from '../formats';
import type { Format, ScaleRule } from '../formats';
import { scaleRuleOf } from '../ir';
import type { TensorBuilder } from './builder';
import { BlockQuantizer } from './quantize/quantizer';
import { blockTypeScheme } from './quantize/scheme';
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

const quantizers = new WeakMap<Format, Partial<Record<ScaleRule, BlockQuantizer>>>();

function quantizerFor(element: Format, rule: ScaleRule): BlockQuantizer {
  if (!quantizers.has(element)) quantizers.set(element, {});
  return (quantizers.get(element)![rule] ??= new BlockQuantizer(blockTypeScheme(element, rule), MX_BLOCK_SIZE));
}

/** `format` is how the elements are stored. */
export function fillBlocks(builder: TensorBuilder, layout: Layout, format: Format, compute: Reader): Tensor {
  const scales = builder.draftScales ?? allocateScales(layout);
  const quantizer = quantizerFor(requireFormat(layout.element), scaleRuleOf(layout.element));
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
