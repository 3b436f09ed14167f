import type { ReactNode } from 'react';

export default function ValuesPanel(): ReactNode {
  return null;
}
