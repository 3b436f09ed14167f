export * from './attributes';
export * from './checks';
export * from './constraints';
export * from './define';
export * from './fixed-point';
export * from './sizes';
