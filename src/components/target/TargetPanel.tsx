import { useState } from 'react';
import type { ReactNode } from 'react';
import type { TargetReport } from '../../engine/api';
import { updateView, useView } from '../../state/store';
import { Callout, Caption, Page, Row, Segmented } from '../ui';
import { Headline } from './Headline';
import { ReleaseVerdicts } from './ReleaseVerdicts';
import { Requirements } from './Requirements';
import { SmallestTarget } from './SmallestTarget';
import { SupportMatrix } from './SupportMatrix';
import styles from './target.module.css';
import { useTargetReport } from './use-target-report';

const SECTIONS = [
  { value: 'program', label: 'This program' },
  { value: 'matrix', label: 'Support matrix' },
] as const;

function Scope({ split }: { readonly split: NonNullable<TargetReport['split']> }): ReactNode {
  const { scope } = useView('target');
  const { pieces, functionName, range } = split;
  const choices = [
    { value: 'piece', label: 'Selected piece' },
    { value: 'file', label: `All ${pieces} pieces` },
  ] as const;
  return (
    <Row>
      {range && (
        <Caption>
          {functionName && <code>@{functionName}, </code>}lines {range.start.line} to {range.end.line}
        </Caption>
      )}
      <Segmented
        label="Scope"
        hideLabel
        value={scope}
        choices={choices}
        onChange={(chosen) => updateView('target', { scope: chosen })}
      />
    </Row>
  );
}

/** While errors leave nothing to report on, the last report of the same release and piece that had requirements. */
function useLastGood(report: TargetReport | undefined): TargetReport | undefined {
  const [good, setGood] = useState<TargetReport>();
  const isBroken = report?.firstError !== undefined && !report.hasTosa;
  if (!isBroken && report !== good) setGood(report);
  const isSameSubject = good?.release === report?.release && good?.split?.functionName === report?.split?.functionName;
  return isBroken && isSameSubject && good?.hasTosa ? good : undefined;
}

export default function TargetPanel(): ReactNode {
  const { section } = useView('target');
  const { report: answer, verdicts } = useTargetReport();
  const report = answer.data;
  const lastGood = useLastGood(report);
  const error = answer.error ?? verdicts.error;
  const isAboutProgram = section === 'program';
  return (
    <Page>
      <div className={styles.top}>
        <div className={styles.bar}>
          <Segmented
            label="Show"
            hideLabel
            value={section}
            choices={SECTIONS}
            onChange={(chosen) => updateView('target', { section: chosen })}
          />
          {isAboutProgram && report?.split && <Scope split={report.split} />}
        </div>
        {error !== undefined && <Callout tone="warning">The text could not be examined: {error}.</Callout>}
        {!report && error === undefined && <Caption>Loading…</Caption>}
        {isAboutProgram && report && <Headline report={report} />}
      </div>
      {isAboutProgram && report && report.requirements.length > 0 && (
        <Requirements title="Requirements" requirements={report.requirements} />
      )}
      {isAboutProgram && lastGood && (
        <div className={styles.outdated} inert>
          <Requirements title="Requirements before the error" requirements={lastGood.requirements} />
        </div>
      )}
      {isAboutProgram && report?.smallest && <SmallestTarget report={report} smallest={report.smallest} />}
      {isAboutProgram && report && verdicts.data && <ReleaseVerdicts verdicts={verdicts.data} report={report} />}
      {report && (!isAboutProgram || !(lastGood ?? report).hasTosa) && (
        <SupportMatrix present={report.present?.target} />
      )}
    </Page>
  );
}
