export * from './compile';
export * from './flags';
export * from './outline';
