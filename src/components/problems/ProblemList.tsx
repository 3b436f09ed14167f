import { useCallback, useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import type { Inspection, Problem } from '../../engine/api';
import { useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { Button, printCount } from '../ui';
import { askFixes } from './fixes';
import { failuresFirst } from './ordered';
import { Entry, FixButtons, ProblemRow } from './ProblemRow';
import styles from './problems.module.css';
import { asProblems, runExpectations, runFailure } from './run-failure';
import { AllClear, ReleaseOffer, SkippedPasses } from './Summary';

const PAGE_SIZE = 50;

/** In the order in which they are listed. */
const EXPECTATION_KINDS = { unmet: 'error', 'not-judged': 'warning', met: 'met' } as const;

/** The same from one keystroke to the next, so that a problem keeps its buttons while the new fixes are on their way. */
const identify = ({ range, message }: Pick<Problem, 'range' | 'message'>): string => `${range.start.line} ${message}`;

function Problems({ inspection }: { readonly inspection: Inspection }): ReactNode {
  const { problems, unchecked, notices, skippedPasses } = inspection;
  const failure = useStore(runFailure);
  const expectations = useStore(runExpectations);
  const [wantedFirst, setFirst] = useState(0);
  const first = wantedFirst < problems.length ? wantedFirst : 0;
  const shown = useMemo(() => failuresFirst(problems).slice(first, first + PAGE_SIZE), [problems, first]);
  const ask = useCallback(async () => {
    const failures = [...asProblems(failure), ...shown.filter(({ expected }) => !expected)];
    const fixes = failures.length > 0 ? await askFixes(failures) : [];
    return new Map(failures.map((problem, i) => [identify(problem), fixes[i]]));
  }, [shown, failure]);
  const fixes = useAnswer(ask).data;
  const isClear = problems.every(({ expected }) => expected);
  const caveats = isClear ? unchecked.slice(0, PAGE_SIZE) : [];

  return (
    <div className={styles.problems}>
      <ReleaseOffer />
      {isClear && !expectations.some(({ verdict }) => verdict === 'unmet') && <AllClear inspection={inspection} />}
      {(failure || expectations.length > 0 || shown.length > 0 || caveats.length > 0 || notices.length > 0) && (
        <ul className={styles.list} aria-label="Problems">
          {failure && (
            <Entry kind="warning" range={failure.range} message={`The run stopped here: ${failure.message}`}>
              <FixButtons fixes={fixes?.get(identify(failure)) ?? []} range={failure.range} />
            </Entry>
          )}
          {Object.entries(EXPECTATION_KINDS).flatMap(([wanted, kind]) =>
            expectations
              .filter(({ verdict }) => verdict === wanted)
              .slice(0, PAGE_SIZE)
              .map(({ range, message }, i) => (
                <Entry key={`${wanted} ${i}`} kind={kind} range={range} message={message} />
              )),
          )}
          {caveats.map(({ range, message }, i) => (
            <Entry key={`unchecked ${i}`} kind="warning" range={range} message={message} />
          ))}
          {shown.map((problem, i) => (
            <ProblemRow key={i} problem={problem} fixes={fixes?.get(identify(problem)) ?? []} />
          ))}
          {notices.slice(0, PAGE_SIZE).map(({ range, message, help }, i) => (
            <Entry key={`notice ${i}`} kind="notice" range={range} message={message}>
              {help !== undefined && <p>{help}</p>}
            </Entry>
          ))}
        </ul>
      )}
      {problems.length > PAGE_SIZE && (
        <nav className={styles.pages} aria-label="Pages of problems">
          {first + 1} to {first + shown.length} of {printCount(problems.length)}
          <Button small disabled={first === 0} onClick={() => setFirst(first - PAGE_SIZE)}>
            Previous
          </Button>
          <Button small disabled={first + PAGE_SIZE >= problems.length} onClick={() => setFirst(first + PAGE_SIZE)}>
            Next
          </Button>
        </nav>
      )}
      {notices.length > PAGE_SIZE && <p className={styles.aside}>Only the first {PAGE_SIZE} notices are listed.</p>}
      <SkippedPasses passes={skippedPasses} />
    </div>
  );
}

export default function ProblemList(): ReactNode {
  const inspection = useStore((state) => state.inspection);
  return inspection ? <Problems inspection={inspection} /> : null;
}
