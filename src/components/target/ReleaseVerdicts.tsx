import { Check, X } from 'lucide-react';
import { Fragment } from 'react';
import type { ReactNode } from 'react';
import type { Problem, ReleaseId, ReleaseVerdict, TargetReport } from '../../engine/api';
import { revealInEditor, updateDocument, useStore } from '../../state/store';
import { Caption, Hint, LinkButton, Section, classNames, plural } from '../ui';
import styles from './target.module.css';
import { listTarget } from './wording';

function outcomeOf({ failureCount, expectedCount }: ReleaseVerdict): string {
  if (failureCount > 0) return plural(failureCount, 'error');
  return expectedCount > 0 ? plural(expectedCount, 'expected error') : 'Accepts';
}

function needsOf({ verifies, smallest }: ReleaseVerdict): string {
  if (!verifies) return 'Does not parse or verify';
  return smallest ? `Needs ${listTarget(smallest)}` : 'No target passes strict validation';
}

function Verdict({ verdict, hasTosa }: { readonly verdict: ReleaseVerdict; readonly hasTosa: boolean }): ReactNode {
  const { release, failureCount } = verdict;
  const isChosen = useStore(({ document }) => document.release === release);
  const about = useStore(({ releases }) => releases.find(({ id }) => id === release));
  const Icon = failureCount > 0 ? X : Check;
  return (
    <Hint text={`${about?.title}: ${about?.summary}`}>
      <button
        type="button"
        className={styles.release}
        aria-pressed={isChosen}
        onClick={() => updateDocument({ release })}
      >
        <strong>{release}</strong>
        <span className={classNames(styles.status, failureCount > 0 ? styles.bad : styles.good)}>
          <Icon aria-hidden /> {outcomeOf(verdict)}
        </span>
        {(hasTosa || !verdict.verifies) && <span className="muted">{needsOf(verdict)}</span>}
      </button>
    </Hint>
  );
}

/** Each distinct first error, with the releases that give it. */
function reasonsOf(verdicts: readonly ReleaseVerdict[]): { failure: Problem; releases: ReleaseId[] }[] {
  const reasons = new Map<string, { failure: Problem; releases: ReleaseId[] }>();
  for (const { release, firstFailure: failure } of verdicts) {
    if (!failure) continue;
    const key = `${failure.range.start.line} ${failure.message}`;
    reasons.set(key, { failure, releases: [...(reasons.get(key)?.releases ?? []), release] });
  }
  return [...reasons.values()];
}

export function ReleaseVerdicts({
  verdicts,
  report,
}: {
  readonly verdicts: readonly ReleaseVerdict[];
  readonly report: TargetReport;
}): ReactNode {
  const reasons = reasonsOf(verdicts);
  return (
    <Section
      title={report.present ? 'Verdict of each release, on the present target' : 'Verdict of each release'}
      actions={<Caption>Click one to switch.</Caption>}
    >
      <div className={styles.releases}>
        {verdicts.map((verdict) => (
          <Verdict key={verdict.release} verdict={verdict} hasTosa={report.hasTosa} />
        ))}
      </div>
      {reasons.length > 0 && (
        <dl className={styles.reasons}>
          {reasons.map(({ failure: { range, message }, releases }) => (
            <Fragment key={releases.join()}>
              <dt>
                {releases.length === verdicts.length
                  ? 'Every release'
                  : releases.map((id) => <span key={id}>{id}</span>)}
              </dt>
              <dd>
                <LinkButton onClick={() => revealInEditor(range)}>Line {range.start.line}</LinkButton>{' '}
                <span className="muted">{message}</span>
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
    </Section>
  );
}
