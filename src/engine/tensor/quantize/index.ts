// The one quantizer, for Compare's rows, a plan's operands and TOSA's block-scaled casts.
export * from './blocking';
export * from './catalog';
export * from './choices';
export { customText, requireFormatNamed } from './custom';
export * from './errors';
export { quantizeAll } from './kernel';
export * from './quantized';
export { BlockQuantizer, Quantizer } from './quantizer';
export * from './sample';
export { createFloatScaler, reciprocalOf } from './scales';
export * from './scheme';
