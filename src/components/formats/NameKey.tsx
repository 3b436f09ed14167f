import type { ReactNode } from 'react';
import { Term } from '../ui';

/** The parts that formats' names are made of, each explaining itself. */
export function NameKey(): ReactNode {
  return (
    <>
      How to read a name: <Term name="E4M3" />, <Term name="FN" />, <Term name="FNUZ" />, <Term name="FNU" />.
    </>
  );
}
