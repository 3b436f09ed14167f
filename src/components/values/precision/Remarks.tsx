import type { ReactNode } from 'react';
import type { ValuePrecision } from '../../../engine/api';
import { isMeasured } from '../../../engine/api/constants';
import { Callout, Caption, plural } from '../../ui';

interface RemarksProps {
  readonly precision: ValuePrecision;
  /** Whether the run reads its scales otherwise than the f64 run. */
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
    hasOtherReading &&
      'The f64 run takes the value reading, so these figures include the gap between the two readings. They do not say which is right.',
  ].filter(Boolean);
  return remarks.length > 0 && <Caption>{remarks.join(' ')}</Caption>;
}
