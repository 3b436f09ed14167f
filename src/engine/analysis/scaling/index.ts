export * from './case';
export * from './gaps';
export * from './sweep';
