import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { notify } from '../../state/store';
import { Button } from './buttons';

const CONFIRMATION_MS = 1500;

export function CopyButton({
  text,
  small,
  children,
}: {
  readonly text: string | (() => Promise<string>);
  readonly small?: boolean;
  readonly children: ReactNode;
}): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : await text());
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  };
  return (
    <Button
      small={small}
      onClick={() => void copy().catch((error: Error) => notify(`Nothing was copied: ${error.message}`))}
    >
      {copied ? <Check aria-label="Copied" /> : <Copy aria-hidden />}
      {children}
    </Button>
  );
}
