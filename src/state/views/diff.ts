import * as z from 'zod/mini';
import { DEFAULT_DIFF_RULES, DIFFERENCE_KINDS, DIFF_MODES, SCALE_READINGS } from '../../engine/api/constants';
import { TYPED_LENGTH } from '../../engine/formats/limits';
import { naturalNumber } from './natural-number';

const typed = z.string().check(z.maxLength(TYPED_LENGTH));

export const diffView = z.object({
  /** What is null is chosen for the user. */
  mode: z.nullable(z.enum(DIFF_MODES)),
  before: z.nullable(z.string()),
  after: z.nullable(z.string()),
  setting: z.object({ key: z.enum(['scaleReading', 'release', 'sums']), before: z.string(), after: z.string() }),
  expansion: z.nullable(z.enum(SCALE_READINGS)),
  ulps: naturalNumber,
  nansEqual: z.boolean(),
  zerosEqual: z.boolean(),
  bounds: z.readonly(z.array(z.object({ argument: z.string(), min: typed, max: typed }))),
  held: z.readonly(z.array(z.string())),
  exhaustive: z.boolean(),
  /** The pair and the kind of difference that are shown. */
  pair: z.nullable(naturalNumber),
  kind: z.nullable(z.enum(DIFFERENCE_KINDS)),
  showsWhy: z.boolean(),
});
export type DiffView = z.infer<typeof diffView>;

export const DEFAULT_DIFF_VIEW: DiffView = {
  ...DEFAULT_DIFF_RULES,
  mode: null,
  before: null,
  after: null,
  setting: { key: 'scaleReading', before: 'value', after: 'exponent' },
  expansion: null,
  held: [],
  pair: null,
  kind: null,
  showsWhy: false,
};
