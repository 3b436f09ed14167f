export * from './compile';
export * from './flags';
export * from './outline';
export * from './holes';
export * from './notices';
export { upgradeText } from './older';
