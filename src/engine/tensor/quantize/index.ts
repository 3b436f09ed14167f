// The one quantizer, for Compare's rows, a plan's operands and TOSA's block-scaled casts.
export * from './blocking';
export * from './choices';
export * from './quantized';
export * from './quantizer';
export * from './sample';
export * from './scales';
export * from './schemes';
