export { blockContents } from './contents';
export type { BlockContents, ScaledElement, Loss } from './contents';
export * from './find';
export * from './overview';
