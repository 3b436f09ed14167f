export * from './case';
export * from './sweep';
