import type { ReactNode } from 'react';

export default function FormatsPanel(): ReactNode {
  return null;
}
