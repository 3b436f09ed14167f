import { ChevronDown, ChevronRight } from 'lucide-react';
import { Suspense, lazy, useState } from 'react';
import type { ReactNode } from 'react';
import type { ElementQuestion, Explanation, TraceStep } from '../../engine/api';
import { findFormat } from '../../engine/formats';
import type { Run } from '../../state/store';
import { NumberLine } from '../bits/NumberLine';
import { Badge, plural } from '../ui';
import styles from './element.module.css';
import type { TermChoice } from './SumTerms';
import { wordsFor } from './step-words';
import type { StepWords } from './step-words';

const Additions = lazy(() => import('../sums/Additions'));
const SumPlot = lazy(() => import('./SumPlot'));

/** The step that tells most: one that went wrong, else a sum or the last that rounded, else a sum or the last. */
function mostTelling(steps: readonly TraceStep[], words: readonly StepWords[]): number {
  const weights = words.map(({ tone }) => (tone === 'warning' ? 2 : Number(tone === 'info')));
  const heaviest = Math.max(...weights);
  const sumAt = steps.findIndex(({ kind }) => kind === 'sum');
  if (heaviest === 2) return weights.indexOf(heaviest);
  const narrows = sumAt >= 0 && steps.at(-1)!.formatName !== steps[sumAt]!.formatName && weights.at(-1) === 1;
  return weights[sumAt] === heaviest && !narrows ? sumAt : weights.lastIndexOf(heaviest);
}

interface StepsProps {
  readonly why: Explanation;
  readonly terms: TermChoice;
  readonly run: Run;
  readonly question: ElementQuestion;
}

function Detail({
  step,
  sentence,
  why,
  terms,
  run,
  question,
}: StepsProps & { readonly step: TraceStep; readonly sentence: string }): ReactNode {
  if (step.kind === 'sum' && step.model) {
    return (
      <>
        <p className={styles.words}>{sentence}</p>
        <Suspense>
          <Additions run={run} question={question} model={step.model} />
        </Suspense>
        <p className={styles.words}>
          {step.model.fallback} {step.model.method} <span className="muted">{step.model.basis}</span>
        </p>
      </>
    );
  }
  if (step.kind === 'sum') {
    return (
      <>
        <p className={styles.words}>{sentence}</p>
        <div className={styles.plot}>
          <Suspense>
            <SumPlot step={step} {...terms} />
          </Suspense>
        </div>
      </>
    );
  }
  const { formatName, code, exact } = step;
  return (
    <>
      <NumberLine
        format={findFormat(formatName)!}
        code={code}
        exact={exact}
        exactLabel={why.isApproximate ? 'in f64' : 'exact'}
      />
      <p className={styles.words}>{sentence}</p>
    </>
  );
}

/** Each rounding on a line of its own, with one of them drawn. */
export function Steps(props: StepsProps): ReactNode {
  const { steps, omittedSteps } = props.why;
  const [picked, setPicked] = useState<number>();
  if (steps.length === 0) return null;
  const words = steps.map(wordsFor);
  const open = picked !== undefined && picked < steps.length ? picked : mostTelling(steps, words);
  return (
    <ol className={styles.steps} aria-label="Steps">
      {omittedSteps > 0 && <li className={styles.aside}>After {plural(omittedSteps, 'earlier rounding')}:</li>}
      {steps.map((step, place) => {
        const { formula, verdict, tone, sentence } = words[place]!;
        const Chevron = place === open ? ChevronDown : ChevronRight;
        const line = (
          <>
            <code>{formula}</code>
            <Badge tone={tone}>
              {step.formatName}: {verdict}
            </Badge>
          </>
        );
        return (
          <li key={place}>
            {steps.length > 1 ? (
              <button
                type="button"
                className={styles.step}
                aria-expanded={place === open}
                onClick={() => setPicked(place)}
              >
                <Chevron aria-hidden />
                {line}
              </button>
            ) : (
              <div className={styles.step}>{line}</div>
            )}
            {place === open && <Detail step={step} sentence={sentence} {...props} />}
          </li>
        );
      })}
    </ol>
  );
}
