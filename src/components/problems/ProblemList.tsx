import type { ReactNode } from 'react';

export default function ProblemList(): ReactNode {
  return null;
}
