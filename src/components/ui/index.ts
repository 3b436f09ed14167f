export * from './Boundary';
export * from './class-names';
export * from './controls';
export * from './CopyButton';
export * from './download';
export * from './layout';
export * from './overlays';
export * from './plural';
