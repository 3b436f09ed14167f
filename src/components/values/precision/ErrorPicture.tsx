import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { useView } from '../../../state/store';
import { printFigure } from '../../charts/figures';
import { Figure } from '../../export/Figure';
import { scaleFor } from '../../heat';
import { SliceMap } from '../SliceMap';
import type { Shown } from '../shown';
import { useSliceAnswer } from '../use-slice-answer';
import { ErrorHistogram } from './ErrorHistogram';
import { REFERENCES } from './Remarks';

const MAP_HEIGHT = 208;

const printError = (error: number): string => printFigure(error, 4);

/** One kind of error, element by element. */
export function ErrorPicture({ run, value, element, slice }: Shown): ReactNode {
  const { colors, error: kind } = useView('values');
  const { data } = useSliceAnswer(run, 'errorMap', { valueId: value.id, plane: slice.plane, kind, slice });
  const answer = data?.answer;
  const scale = useMemo(() => answer && scaleFor(answer.extent, colors, true), [answer, colors]);
  if (!answer || !scale) return null;
  const { question } = data;
  const title = `${question.kind} error`;
  const reach = Math.max(-answer.extent.min, answer.extent.max);
  return (
    <>
      <SliceMap
        subject={`${title} of ${question.valueId}`}
        legendTitle={title}
        grid={answer.grid}
        scale={scale}
        print={printError}
        slice={question.slice}
        element={element}
        maxHeight={MAP_HEIGHT}
      />
      {reach > 0 && (
        <Figure title={`Histogram of the ${title} of ${question.valueId}`} facts={[REFERENCES[question.kind]]}>
          <ErrorHistogram counts={answer.histogram} reach={reach} title={title} />
        </Figure>
      )}
    </>
  );
}
