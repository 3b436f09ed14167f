import type { ReactNode } from 'react';

export default function ScalingPanel(): ReactNode {
  return null;
}
