import type { ReactNode } from 'react';
import type { ValuePrecision, ValueSummary } from '../../../engine/api';
import { isMeasured } from '../../../engine/api/constants';
import { findFormat, isWholeFormat } from '../../../engine/formats';
import { Callout, Caption, plural } from '../../ui';

/** What a saved figure is measured against. */
export const REFERENCES = {
  program: 'against the same ops in f64',
  total: 'against every op in f64',
  own: 'against this op in f64',
};

/** A constant or an argument of the function: its only error is that of being stored in its type. */
export const isStored = ({ isInput, opName, operandIds }: ValueSummary): boolean =>
  isInput || (opName !== undefined && operandIds.length === 0);

interface RemarksProps {
  readonly value: ValueSummary;
  readonly precision: ValuePrecision;
  /** Whether the run reads its scales otherwise than the f64 run. */
  readonly hasOtherReading: boolean;
}

/** What the figures of a value do not say by themselves. */
export function Remarks({ value, precision: { total, own, scaledBy }, hasOtherReading }: RemarksProps): ReactNode {
  if (!isMeasured(total)) return <Callout tone="neutral">Not comparable: {total.notComparable}.</Callout>;
  const { discrete } = total;
  const isInteger = isWholeFormat(findFormat(value.formatName));
  const remarks = [
    discrete && 'Both runs hold whole numbers or MX scales here, so only the elements that differ are counted.',
    !discrete &&
      isInteger &&
      'These integers stand for real numbers, and are measured against those. A zero point counts as signal, and raises the QSNR.',
    isStored(value) &&
      isMeasured(own) &&
      own.differing > 0 &&
      `This is what storing the numbers as ${value.formatName} loses.`,
    scaledBy !== undefined &&
      total.differing > 0 &&
      `The QSNR is that of this data times its scales, ${scaledBy}; the errors are of the data alone.`,
    total.qsnr === -Infinity && !discrete && 'Without rounding this value is zero, so all of it is error.',
    total.unbounded > 0 &&
      `The QSNR leaves out ${plural(total.unbounded, 'element')} lost to infinity or NaN in only one of the runs.`,
    hasOtherReading &&
      'The f64 run takes the value reading, so these figures include the gap between the two readings. They do not say which is right.',
  ].filter(Boolean);
  return remarks.length > 0 && <Caption>{remarks.join(' ')}</Caption>;
}
