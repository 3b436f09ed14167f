export * from './attributes';
export * from './cast';
export * from './checks';
export * from './constraints';
export * from './define';
export * from './field-edits';
export * from './poison';
