import { useMemo } from 'react';
import type { ReactNode } from 'react';
import type { ValuePrecision } from '../../../engine/api';
import { differsInReading, elementCount, isMeasured, summarizeError } from '../../../engine/api/constants';
import { useQuery } from '../../../state/run-hooks';
import { select, updateView, useView } from '../../../state/store';
import { ProgressNote } from '../../shell/ProgressNote';
import { Button, Callout, Caption, Fact, Facts, Section, Segmented, printCoordinates } from '../../ui';
import { SliceControls } from '../SliceControls';
import { chooseValue } from '../choose-value';
import { originOf } from '../shown';
import type { Shown } from '../shown';
import { useSliceAnswer } from '../use-slice-answer';
import { ErrorPicture } from './ErrorPicture';
import { FigureTable } from './FigureTable';
import { levelOf, worstOwn } from './bars';
import styles from './precision.module.css';
import { ProgramChart } from './ProgramChart';
import { Remarks, isStored } from './Remarks';

const KINDS = [
  { value: 'total', label: 'Total' },
  { value: 'own', label: 'Own' },
] as const;

function ElementFacts({ run, value, element }: Shown): ReactNode {
  const { data } = useSliceAnswer(run, 'elementPrecision', { valueId: value.id, element, shape: [...value.shape] });
  if (!data) return null;
  const { question, answer } = data;
  return (
    <div className={styles.element}>
      <Facts>
        <Fact label={question.valueId + printCoordinates(question.shape, question.element)}>{answer.actual}</Fact>
        <Fact label={isStored(value) ? 'As given' : 'With this op in f64'}>{answer.own ?? 'not comparable'}</Fact>
        <Fact label="With every op in f64">{answer.total ?? 'not comparable'}</Fact>
      </Facts>
    </div>
  );
}

function ElementErrors({ precision, ...shown }: Shown & { readonly precision: ValuePrecision }): ReactNode {
  const { error: kind } = useView('values');
  const figures = precision[kind];
  const count = elementCount(shown.value.shape);
  if (count <= 1) return count === 1 && <ElementFacts {...shown} />;
  const hasError = isMeasured(figures) && figures.differing > 0;
  return (
    <Section
      title="Element by element"
      actions={
        <>
          {hasError && (
            <Button small onClick={() => select({ element: figures.worstElement })}>
              Select the worst
            </Button>
          )}
          <Segmented
            label="Error to map"
            hideLabel
            value={kind}
            choices={KINDS}
            onChange={(error) => updateView('values', { error })}
          />
        </>
      }
    >
      <SliceControls slice={shown.slice} element={shown.element} />
      <ElementFacts {...shown} />
      {hasError ? (
        <ErrorPicture {...shown} />
      ) : (
        <Caption>
          {isMeasured(figures) ? `No element has any ${kind} error.` : `The ${kind} error is not known.`}
        </Caption>
      )}
    </Section>
  );
}

export default function PrecisionView(shown: Shown): ReactNode {
  const { run, value } = shown;
  const { data, error } = useQuery(run, 'programPrecision', {});
  const { values } = run.report;
  // Constants and arguments that lose nothing would only take room from the ops.
  const charted = useMemo(() => {
    const computed = new Set(values.filter(({ operandIds }) => operandIds.length > 0).map(({ id }) => id));
    return data?.filter(({ id, own }) => computed.has(id) || levelOf(own) > -Infinity) ?? [];
  }, [data, values]);
  if (error !== undefined) return <Callout tone="danger">The run without rounding failed: {error}.</Callout>;
  const precision = data?.find(({ id }) => id === value.id);
  if (!data || !precision)
    return (
      <Caption>
        Running the same ops in f64… <ProgressNote job="programPrecision" />
      </Caption>
    );

  const choose = (chosenId: string): void => chooseValue(values.find(({ id }) => id === chosenId) ?? value, value);
  const worst = worstOwn(data);
  const culprit = levelOf(worst.own) > -Infinity && values.find(({ id }) => id === worst.id);
  const hasOtherReading = differsInReading(run);
  return (
    <div className={styles.view}>
      <div>
        <p className={styles.verdict}>
          Against the same ops in f64{hasOtherReading && ' under the value reading'},{' '}
          {culprit ? (
            <>
              <button type="button" onClick={() => choose(culprit.id)}>
                <code>{culprit.name}</code>
              </button>{' '}
              loses most: {originOf(culprit)}, {summarizeError(worst.own)}.
            </>
          ) : (
            'nothing that can be compared adds any error.'
          )}
        </p>
        {culprit && <ProgramChart values={charted} chosenId={value.id} onChoose={choose} />}
      </div>
      <FigureTable precision={precision} />
      <Remarks value={value} precision={precision} hasOtherReading={hasOtherReading} />
      <ElementErrors {...shown} precision={precision} />
    </div>
  );
}
