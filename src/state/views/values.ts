import * as z from 'zod/mini';
import { naturalNumber } from './natural-number';
import { DEFAULT_SUMS_VIEW, sumsView } from './sums';

export const valuesView = z.object({
  mode: z.enum(['map', 'numbers', 'bits', 'precision', 'what-if', 'sums']),
  colors: z.enum(['linear', 'sqrt', 'log']),
  radix: z.enum(['binary', 'hex']),
  /** The axes along the rows and the columns. They are chosen for the user if null, or unfit for the value. */
  axes: z.nullable(z.object({ rows: naturalNumber, columns: naturalNumber })),
  /** Which error the precision mode maps. */
  error: z.enum(['total', 'own']),
  /** Of the list. */
  order: z._default(z.enum(['program', 'name', 'size', 'error']), 'program'),
  hidesConstants: z._default(z.boolean(), false),
  sums: z._default(sumsView, DEFAULT_SUMS_VIEW),
});
export type ValuesView = z.infer<typeof valuesView>;

export const DEFAULT_VALUES_VIEW: ValuesView = {
  mode: 'map',
  colors: 'sqrt',
  radix: 'binary',
  axes: null,
  error: 'total',
  order: 'program',
  hidesConstants: false,
  sums: DEFAULT_SUMS_VIEW,
};
