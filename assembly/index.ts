// The WebAssembly kernels. Addresses and lengths count bytes, unless a parameter is named as a count.
// A kernel that works on lanes may read and write up to 128 bytes past their end.
export * from './codes';
export * from './copy';
export * from './fold';
export * from './fused';
export * from './lanes';
export * from './multiply';
export * from './quantize';
