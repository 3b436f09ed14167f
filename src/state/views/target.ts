import * as z from 'zod/mini';

export const MAX_SEARCH_LENGTH = 200;

export const targetView = z.object({
  section: z.enum(['program', 'matrix']),
  /** In a text that `// -----` splits: the selected function's piece, or all of them. */
  scope: z.enum(['piece', 'file']),
  search: z.string().check(z.maxLength(MAX_SEARCH_LENGTH)),
  typeFamily: z.enum(['all', 'integer', 'float', 'block-scaled', 'untyped']),
  /** An op, and the element type of its first input. If the matrix has no such cell, its first is shown. */
  cell: z.nullable(z.object({ op: z.string(), type: z.string() })),
});
export type TargetView = z.infer<typeof targetView>;

export const DEFAULT_TARGET_VIEW: TargetView = {
  section: 'program',
  scope: 'piece',
  search: '',
  typeFamily: 'float',
  cell: null,
};
