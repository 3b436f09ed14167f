import type { ReactNode } from 'react';
import type { ValuePrecision } from '../../../engine/api';
import { isMeasured } from '../../../engine/api/constants';
import { Callout, Caption, plural } from '../../ui';

interface RemarksProps {
  readonly precision: ValuePrecision;
  /** Whether a scaling op of the run used less than the whole value of its scale. */
  readonly hasOtherReading: boolean;
}

/** What the figures of a value do not say by themselves. */
export function Remarks({ precision: { total, discrete }, hasOtherReading }: RemarksProps): ReactNode {
  if (!isMeasured(total)) return <Callout tone="neutral">Not comparable: {total.notComparable}.</Callout>;
  const remarks = [
    discrete && 'Integers and MX scales are rounded alike in both runs, so that rounding is not counted as error.',
    total.sqnr === -Infinity && !discrete && 'Without rounding this value is zero, so all of it is error.',
    total.unbounded > 0 &&
      `The SQNR leaves out ${plural(total.unbounded, 'element')} lost to infinity or NaN in only one of the runs.`,
    hasOtherReading && 'The f64 run uses the whole value of each scale, so the reading counts as error.',
  ].filter(Boolean);
  return remarks.length > 0 && <Caption>{remarks.join(' ')}</Caption>;
}
