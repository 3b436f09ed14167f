import * as z from 'zod/mini';
import { LIMITS, RELEASE_IDS, SCALE_READINGS } from '../../engine/api/constants';
import { INDEX_ORDER } from '../../engine/formats';
import { broughtData } from './data';
import { inputsView } from './inputs';
import { naturalNumber } from './natural-number';
import { sumsSetting } from './sums';
import { plan } from './plan';

/** A text with its `RunSettings` and its inputs. Both a scene and a pinned run hold these. */
export const runFields = {
  source: z.string().check(z.maxLength(LIMITS.sourceLength)),
  release: z.enum(RELEASE_IDS),
  scaleReading: z.enum(SCALE_READINGS),
  sums: z._default(sumsSetting, INDEX_ORDER),
  seed: naturalNumber,
  inputs: inputsView,
  weights: z._default(z.readonly(z.array(z.object({ ...broughtData.shape, name: z.string() }))), []),
  plan: z._default(z.nullable(plan), null),
};

/** All that is needed to replay a run, for "What if?" to compare with. */
export const pinnedRun = z.object({ ...runFields, functionId: z.nullable(z.string()) });
export type PinnedRun = z.infer<typeof pinnedRun>;
