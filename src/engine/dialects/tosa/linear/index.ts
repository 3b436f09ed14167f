import type { OpDefinition } from '../../../opdef';
import { CONVOLUTION_OPS } from './convolution';
import { conv2dBlockScaled } from './convolution-block-scaled';
import { FFT_OPS } from './fft';
import { MATMUL_OPS } from './matmul';
import { POOL_OPS } from './pool';
import { resize } from './resize';
import { transposeConv2d } from './transpose-convolution';

export const LINEAR_OPS: readonly OpDefinition[] = [
  ...POOL_OPS,
  ...CONVOLUTION_OPS,
  transposeConv2d,
  conv2dBlockScaled,
  ...MATMUL_OPS,
  ...FFT_OPS,
  resize,
];
