import type { ReactNode } from 'react';
import type { Target, TargetReport } from '../../engine/api';
import { updateDocument } from '../../state/store';
import { Button, Caption, CopyButton, Section } from '../ui';
import { Flags } from './Flags';
import { listTarget, subjectOf } from './wording';

const identify = ({ version, level, profiles, extensions }: Target): string =>
  [version, level, ...profiles, ...extensions].sort().join();

export function SmallestTarget({
  report,
  smallest: { target, options, flags },
}: {
  readonly report: TargetReport;
  readonly smallest: NonNullable<TargetReport['smallest']>;
}): ReactNode {
  const { present, split } = report;
  const isInUse = present?.strict && identify(present.target) === identify(target);
  return (
    <Section
      title={`Smallest target${split ? ` for ${subjectOf(report)}` : ''}: ${listTarget(target)}`}
      actions={
        <>
          <CopyButton text={flags}>Copy flags</CopyButton>
          <Button
            variant={isInUse ? undefined : 'primary'}
            disabled={isInUse}
            onClick={() => updateDocument({ target: { kind: 'chosen', target, options } })}
          >
            {isInUse ? 'In use' : 'Use this target'}
          </Button>
        </>
      }
    >
      <Flags text={flags} />
      {split?.range && <Caption>A target holds for the whole file, so other pieces may fail under this one.</Caption>}
    </Section>
  );
}
