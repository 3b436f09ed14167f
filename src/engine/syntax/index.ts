export { Lexer } from './lexer';
export type { TokenKind } from './lexer';
export { parseModule } from './parse/module';
export type { ParseResult } from './parse/module';
export { resourceNamesIn } from './parse/resources';
export { printAttribute, printShortForm } from './print/attributes';
export type * from './source-index';
export { printModule, printOperation } from './print/operations';
export { UPSTREAM_DIALECTS, isScript } from './parse/foreign';
