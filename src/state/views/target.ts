import * as z from 'zod/mini';
import { TOSA_LEVELS, TOSA_VERSIONS } from '../../engine/api/constants';

export const MAX_SEARCH_LENGTH = 200;

const chosenTarget = z.object({
  kind: z.literal('chosen'),
  target: z.object({
    version: z.enum(TOSA_VERSIONS),
    level: z.enum(TOSA_LEVELS),
    profiles: z.readonly(z.array(z.string())),
    extensions: z.readonly(z.array(z.string())),
  }),
  options: z.object({ strict: z.boolean(), allowInvalidTypes: z.boolean(), checkSignatures: z.boolean() }),
});

export const targetSetting = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('from-text') }),
  z.object({ kind: z.literal('none') }),
  chosenTarget,
]);

export const targetView = z.object({
  section: z.enum(['program', 'matrix']),
  /** In a text that `// -----` splits: the selected function's piece, or all of them. */
  scope: z.enum(['piece', 'file']),
  search: z.string().check(z.maxLength(MAX_SEARCH_LENGTH)),
  typeFamily: z.enum(['all', 'integer', 'float', 'block-scaled', 'untyped']),
  /** An op, and the element type of its first input. If the matrix has no such cell, its first is shown. */
  cell: z.nullable(z.object({ op: z.string(), type: z.string() })),
  /** The chosen target as it was when another kind of setting took its place. */
  lastChosen: z.optional(chosenTarget),
});
export type TargetView = z.infer<typeof targetView>;

export const DEFAULT_TARGET_VIEW: TargetView = {
  section: 'program',
  scope: 'piece',
  search: '',
  typeFamily: 'float',
  cell: null,
};
