import type { Target } from '../../engine/api';

/** What each version and level is. Profiles and extensions are explained by their release. */
export const FEATURE_NOTES: Record<Target['version' | 'level'], string> = {
  '1.0': 'The released specification.',
  '1.1.draft': 'The next specification, still a draft.',
  '8k': 'Limits ranks, kernels, strides and sizes to suit 8K frames.',
  none: 'No practical limit on ranks or sizes, and dynamic shapes.',
};
