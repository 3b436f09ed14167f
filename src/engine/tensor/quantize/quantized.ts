// A whole tensor in a scheme: what is stored, what is read back, and how large it is.
import { SATURATING, NEAREST_EVEN, createEncoder } from '../../formats';
import type { Format } from '../../formats';
import { allocateCodes, elementCount } from '../../ir';
import type { Codes, Shape } from '../../ir';
import { EvaluationError } from '../tensor';
import type { Tensor } from '../tensor';
import { realWriter } from '../write';
import { Blocking } from './blocking';
import type { BlockAxis } from './blocking';
import { Quantizer } from './quantizer';
import { sampleOf } from './sample';
import { blockScaleFormat } from './schemes';
import type { Scheme } from './schemes';

/** Where a scheme's blocks lie in a tensor. */
export interface Placement {
  readonly axis: BlockAxis;
  /** The first and last of the axes that one channel spans, for a scheme with a scale for each channel. */
  readonly channel?: readonly [first: number, last: number];
}

/** The scheme with its blocks so placed. Tiles stay across the last two axes. */
export function placeScheme(scheme: Scheme, { axis }: Placement): Scheme {
  if (!blockScaleFormat(scheme)) return scheme;
  return { ...scheme, block: { ...scheme.block, axis: scheme.block.lines && axis !== 'flat' ? -1 : axis } };
}

/** What a scheme stores. An element stands for `(its value - zero point) * scale * tensorScale`. */
export interface Quantized {
  readonly scheme: Scheme;
  readonly blocking: Blocking;
  /** One for each element, in the tensor's order, of `scheme.element`. */
  readonly codes: Codes;
  /** One for each block, of the shape `blocking.scaleShape`; absent if the scheme has no block scales. */
  readonly scales?: { readonly format: Format; readonly values: Float64Array };
  readonly zeroPoints?: Float64Array;
  /** 1 if the scheme has none. */
  readonly tensorScale: number;
}

function eachBlock(quantizer: Quantizer, visit: (block: number) => void): void {
  for (let block = 0; block < quantizer.blocking.count; block++) {
    quantizer.run(block);
    visit(block);
  }
}

export function quantize(tensor: Tensor, scheme: Scheme): Quantized {
  const quantizer = new Quantizer(sampleOf(tensor), scheme);
  const { blocking, places, tensorScale } = quantizer;
  const codes = allocateCodes(scheme.element, tensor.codes.length);
  const encode = createEncoder(scheme.element, SATURATING);
  const format = blockScaleFormat(scheme);
  const scales = format && { format, values: new Float64Array(blocking.count) };
  eachBlock(quantizer, (block) => {
    if (scales) scales.values[block] = quantizer.blockScale;
    for (let k = 0; k < quantizer.count; k++) codes[places[k]!] = encode(quantizer.stored(k));
  });
  return { scheme, blocking, codes, scales, tensorScale };
}

/** The tensor rounded to the scheme and read back, into its own type. */
export function readBack(tensor: Tensor, scheme: Scheme): Tensor {
  const { element, shape, format } = tensor;
  if (tensor.scales || format.kind !== 'float') {
    throw new EvaluationError(`a tensor of ${element.text} is already quantized`);
  }
  const quantizer = new Quantizer(sampleOf(tensor), scheme);
  const codes = allocateCodes(format, tensor.codes.length);
  const write = realWriter(format, codes, NEAREST_EVEN, () => {});
  eachBlock(quantizer, () => {
    for (let k = 0; k < quantizer.count; k++) write(quantizer.places[k]!, quantizer.stored(k) * quantizer.factor);
  });
  return { ...tensor, shape, codes };
}

/** All that is stored: the elements, the zeros that fill short blocks, the scales and the zero points. */
export function sizeInBits(shape: Shape, scheme: Scheme): number {
  const { element, scaling } = scheme;
  const tensorScaleBits = scaling.kind === 'tensor' || (scaling.kind === 'float' && scaling.twoLevel) ? 32 : 0;
  const scaleFormat = blockScaleFormat(scheme);
  if (!scaleFormat) return elementCount(shape) * element.bits + tensorScaleBits;
  const { count, capacity } = new Blocking(shape.length > 0 ? shape : [1], scheme.block);
  return count * (capacity * element.bits + scaleFormat.bits) + tensorScaleBits;
}
