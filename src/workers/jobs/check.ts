// Reads text and never runs it, so that no run can cost the editor its diagnostics.
import {
  cleanUp,
  complete,
  definition,
  describeReleases,
  describeTarget,
  formatChoices,
  formatText,
  hover,
  inspect,
  quickFixes,
  respellText,
  upgrade,
  verdicts,
  wrapFragments,
} from '../../engine/api';

export const checkApi = {
  cleanUp,
  complete,
  definition,
  describeReleases,
  describeTarget,
  formatChoices,
  formatText,
  hover,
  inspect,
  quickFixes,
  respellText,
  upgrade,
  verdicts,
  wrapFragments,
};
export type CheckApi = typeof checkApi;
