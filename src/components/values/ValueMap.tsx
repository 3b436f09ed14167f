import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { exponentOf } from '../../engine/formats';
import { useTypeScale } from '../../state/presenting';
import { useView } from '../../state/store';
import { scaleFor } from '../heat';
import { Callout } from '../ui';
import { printerFor } from './printer';
import type { Shown } from './shown';
import { SliceMap } from './SliceMap';
import { useSliceAnswer } from './use-slice-answer';

/** What the axes, the legend and the read-out take. */
const MAP_MARGINS = 96;

function printScale(scale: number): string {
  if (Number.isNaN(scale)) return '× NaN';
  if (scale < 2 ** -10 || scale > 2 ** 13) return `× 2^${exponentOf(scale)}`;
  return scale < 1 ? `× 1/${1 / scale}` : `× ${scale}`;
}

export function ValueMap({ run, value, element, slice, height }: Shown): ReactNode {
  const { colors } = useView('values');
  const typeScale = useTypeScale();
  const { id, name, formatName, blockScaled } = value;
  const asked = { valueId: id, plane: slice.plane, slice, name, formatName, blockScaled };
  const { data, error } = useSliceAnswer(run, 'valueMap', asked);
  const look = useMemo(
    () =>
      data && {
        scale: scaleFor(data.answer.extent, colors),
        blockLabels: data.answer.blockScales?.map(printScale),
        print: printerFor(data.question.formatName, data.question.blockScaled),
      },
    [data, colors],
  );
  if (error !== undefined) return <Callout tone="danger">The map could not be drawn: {error}.</Callout>;
  if (!data || !look) return null;
  const { question, answer } = data;
  return (
    <SliceMap
      {...look}
      subject={question.name}
      legendTitle={question.blockScaled ? 'scaled value' : 'value'}
      grid={answer.grid}
      undefinedReasons={answer.undefinedReasons}
      slice={question.slice}
      element={element}
      maxHeight={Math.max(height - MAP_MARGINS * typeScale, 140)}
    />
  );
}
