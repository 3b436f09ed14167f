import type { ReactNode } from 'react';

export default function InputsPane(): ReactNode {
  return null;
}
