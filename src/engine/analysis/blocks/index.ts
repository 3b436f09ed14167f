export { blockContents } from './contents';
export type { BlockContents, Loss } from './contents';
export * from './find';
export * from './overview';
