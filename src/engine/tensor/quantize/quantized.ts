// A whole tensor in a scheme: what is stored, and what is read back.
import { F32, F64, NEAREST_EVEN } from '../../formats';
import type { Format } from '../../formats';
import { allocateCodes } from '../../ir';
import type { Codes } from '../../ir';
import { EvaluationError } from '../tensor';
import type { Tensor } from '../tensor';
import { realWriter } from '../write';
import type { Blocking } from './blocking';
import { quantizeAll } from './kernel';
import { Quantizer } from './quantizer';
import { floatsOf, sampleOf } from './sample';
import { blockScaleFormat, hasMinimum, hasZeroPoint } from './scheme';
import type { Scheme } from './scheme';

/**
 * What a scheme stores. A code stands for `(its value - zero point) * scale * tensorScale + minimum`, where a codebook
 * may give its value. With `scheme.hadamard`, each block of those is then rotated back.
 */
export interface Quantized {
  readonly scheme: Scheme;
  readonly blocking: Blocking;
  /** One for each element, in the tensor's order, of `scheme.element`. */
  readonly codes: Codes;
  /** One for each block, of the shape `blocking.scaleShape`; absent if the scheme has no block scales. */
  readonly scales?: { readonly format: Format; readonly values: Float64Array };
  readonly zeroPoints?: Float64Array;
  readonly minimums?: Float64Array;
  /** 1 if the scheme has none. */
  readonly tensorScale: number;
}

export function quantize(tensor: Tensor, scheme: Scheme): Quantized {
  const quantizer = new Quantizer(sampleOf(tensor), scheme);
  const { blocking, places, tensorScale, fitted } = quantizer;
  const codes = allocateCodes(scheme.element, tensor.codes.length);
  const format = blockScaleFormat(scheme);
  const scales = format && { format, values: new Float64Array(blocking.count) };
  const zeroPoints = hasZeroPoint(scheme) ? new Float64Array(blocking.count) : undefined;
  const minimums = hasMinimum(scheme) ? new Float64Array(blocking.count) : undefined;
  for (let block = 0; block < blocking.count; block++) {
    quantizer.run(block);
    if (scales) scales.values[block] = fitted.scale;
    if (zeroPoints) zeroPoints[block] = fitted.zeroPoint;
    if (minimums) minimums[block] = fitted.minimum;
    for (let k = 0; k < quantizer.count; k++) codes[places[k]!] = quantizer.code(k);
  }
  return { scheme, blocking, codes, scales, zeroPoints, minimums, tensorScale };
}

/** The tensor rounded to the scheme and read back, into its own type. */
export function readBack(tensor: Tensor, scheme: Scheme): Tensor {
  const { element, format } = tensor;
  if (tensor.scales || format.kind !== 'float') {
    throw new EvaluationError(`a tensor of ${element.text} is already quantized`);
  }
  const codes = allocateCodes(format, tensor.codes.length);
  const write = realWriter(format, codes, NEAREST_EVEN, () => {});
  const floats = format === F32 || format === F64 ? floatsOf(codes) : undefined;
  quantizeAll(sampleOf(tensor), scheme, {
    addBatch({ restored, count, places, start }) {
      if (!floats) for (let k = 0; k < count; k++) write(places ? places[k]! : start + k, restored[k]!);
      else if (places) for (let k = 0; k < count; k++) floats[places[k]!] = restored[k]!;
      else floats.set(restored.subarray(0, count), start);
    },
    addBlock({ restored, count, places }) {
      for (let k = 0; k < count; k++) write(places[k]!, restored[k]!);
    },
  });
  return { ...tensor, codes };
}
