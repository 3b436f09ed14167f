import { memo } from 'react';
import type { FunctionComponent, NamedExoticComponent } from 'react';

/** For plain data. Functions are compared by identity. */
function sameContent(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => sameContent(Reflect.get(a, key), Reflect.get(b, key)))
  );
}

/** Recharts takes tens of milliseconds to draw, and each edit brings new answers that mostly hold the old figures. */
export const memoChart = <Props extends object>(Chart: FunctionComponent<Props>): NamedExoticComponent<Props> =>
  memo(Chart, sameContent);
