import type { ReactNode } from 'react';

export default function BlocksPanel(): ReactNode {
  return null;
}
