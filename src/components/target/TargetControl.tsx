import type { ReactNode } from 'react';

export function TargetControl(): ReactNode {
  return null;
}
