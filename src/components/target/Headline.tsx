import type { ReactNode } from 'react';
import type { TargetReport } from '../../engine/api';
import { Callout, plural } from '../ui';
import type { Tone } from '../ui';
import { listTarget, subjectOf } from './wording';

function judge(report: TargetReport): [Tone, string] {
  const { hasTosa, hasErrors, present, requirements } = report;
  const subject = subjectOf(report);
  const unmet = requirements.filter(({ met }) => met === false).length;
  if (!hasTosa && hasErrors) return ['warning', `Mend the errors in ${subject} to see what it needs of a target.`];
  if (present?.contradiction) return ['danger', `The present target contradicts itself. ${present.contradiction}`];
  if (!hasTosa) return ['neutral', `There is no TOSA op in ${subject}, so its ops ask nothing of a target.`];
  if (!report.smallest) return ['danger', `No target accepts ${subject} under strict validation.`];
  if (!present) return ['neutral', `No target is set, so ${subject} is verified but not validated.`];
  const target = `The present target (${listTarget(present.target)})`;
  if (unmet === 0) return ['success', `${target} has all that ${subject} needs.`];
  const lack = `${target} misses ${unmet} of ${plural(requirements.length, 'requirement')}.`;
  return present.strict
    ? ['danger', lack]
    : ['warning', `${lack} Validation is not strict, so it does not check each op's profile, extension and version.`];
}

export function Headline({ report }: { readonly report: TargetReport }): ReactNode {
  const [tone, sentence] = judge(report);
  const isPartial = report.hasTosa && report.hasErrors;
  return (
    <Callout tone={isPartial && tone !== 'danger' ? 'warning' : tone}>
      {sentence}
      {isPartial && ' Functions that do not verify are left out.'}
    </Callout>
  );
}
