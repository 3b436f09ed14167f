import type { ReactNode } from 'react';
import type { TargetReport } from '../../engine/api';
import { revealInEditor } from '../../state/store';
import { Button, Callout, plural } from '../ui';
import type { Tone } from '../ui';
import { listTarget, subjectOf } from './wording';

function judge(report: TargetReport): [Tone, string] {
  const { hasTosa, firstError, runLineError, present, requirements, release } = report;
  const subject = subjectOf(report);
  const unmet = requirements.filter(({ met }) => met === false).length;
  if (firstError) {
    const verb = firstError.stage === 'parse' ? 'parse' : 'verify';
    const partial = hasTosa ? ' The requirements below leave out the functions that have errors.' : '';
    return [
      'warning',
      `${release} cannot ${verb} ${subject}, so no target accepts it. Mend the errors, or change the release.${partial}`,
    ];
  }
  if (runLineError !== undefined) return ['danger', `The RUN line's target cannot be read: ${runLineError}`];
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
  const [judged, sentence] = judge(report);
  const tone = judged === 'success' && !report.isJudged ? 'neutral' : judged;
  const range = report.firstError?.range;
  const action = range && (
    <Button small onClick={() => revealInEditor(range, true)}>
      Show line {range.start.line}
    </Button>
  );
  return (
    <Callout tone={tone} action={action}>
      {sentence}
      {!report.isJudged && ' This leaves out what Narrowcast cannot judge, which Problems lists.'}
    </Callout>
  );
}
