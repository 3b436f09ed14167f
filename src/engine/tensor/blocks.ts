// Quantizing to a block-scaled type, with scales by TOSA's rule.
import { F64, MX_BLOCK_SIZE, NEAREST_EVEN, SATURATING, createScaleChooser, scaleCode } from '../formats';
import type { Format } from '../formats';
import type { TensorBuilder } from './builder';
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

/** `format` is how the elements are stored. */
export function fillBlocks(builder: TensorBuilder, layout: Layout, format: Format, compute: Reader): Tensor {
  const scales = builder.draftScales ?? allocateScales(layout);
  const chooseScale = createScaleChooser(requireFormat(layout.element), 'tosa');
  const block = new Float64Array(MX_BLOCK_SIZE);
  let scale = 1;
  const startBlock = (first: number): void => {
    let largest = 0;
    for (let k = 0; k < MX_BLOCK_SIZE; k++) {
      builder.index = first + k;
      block[k] = compute(first + k);
      largest = Math.max(largest, Math.abs(block[k]!));
    }
    builder.index = first;
    scale = chooseScale(largest);
    // In f64 a block needs no scale, so one infinity does not cost it its other elements.
    if (format === F64 && Number.isNaN(scale)) scale = 1;
    scales[first / MX_BLOCK_SIZE] = scaleCode(scale);
  };
  const data = builder.build(layout, format, (codes) => {
    const write = realWriter(format, codes, format === F64 ? NEAREST_EVEN : SATURATING, builder.markUndefined);
    return (index) => {
      if (index % MX_BLOCK_SIZE === 0) startBlock(index);
      write(index, block[index % MX_BLOCK_SIZE]! / scale);
    };
  });
  return { ...data, scales };
}
