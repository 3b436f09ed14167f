export * from './account';
export * from './chips';
export * from './plan';
export * from './setting';
export * from './summation';
