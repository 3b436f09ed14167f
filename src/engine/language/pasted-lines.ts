// What the cleaners of pasted text share.

/** Gives undefined for lines that it has nothing to do with. */
export type Cleaner = (lines: readonly string[]) => string[] | undefined;

export const isBlank = (line: string): boolean => line.trim() === '';

/** The words around the code are kept, since they may be the user's own. */
export const asComment = (line: string): string => (isBlank(line) || /^\s*\/\//.test(line) ? line : `// ${line}`);

export const SEPARATOR = '// -----';

/** The source of a pattern for how a function, a module or an op with results begins. */
export const CODE = String.raw`(?:(?:func|util)\.func\b|module\b|"builtin\.module"|%[\w$.-]+(?::\d+)?(?:, %[\w$.-]+)* = )`;

export const FUNCTION = /^\s*(?:func|util)\.func\b/;

export const opensProgram = (line: string): boolean =>
  FUNCTION.test(line) || /^\s*module\s*(?:[{@]|attributes)/.test(line);
