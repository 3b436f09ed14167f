import { memo } from 'react';
import type { FunctionComponent, NamedExoticComponent } from 'react';
import { isSame } from '../../state/same';

/** Recharts takes tens of milliseconds to draw, and each edit brings new answers that mostly hold the old figures. */
export const memoChart = <Props extends object>(Chart: FunctionComponent<Props>): NamedExoticComponent<Props> =>
  memo(Chart, isSame);
