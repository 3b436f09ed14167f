import type { ReactNode } from 'react';

export default function TargetPanel(): ReactNode {
  return null;
}
