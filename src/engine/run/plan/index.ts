export * from './apply';
export * from './layers';
export * from './ops';
export * from './plan';
