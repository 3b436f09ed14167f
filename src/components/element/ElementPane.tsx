import type { ReactNode } from 'react';

export default function ElementPane(): ReactNode {
  return null;
}
