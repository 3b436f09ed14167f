// Not in index.ts, so that it stays out of the first script.
import { X } from 'lucide-react';
import { Dialog as RadixDialog } from 'radix-ui';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { classNames } from './class-names';
import { Button } from './controls';
import styles from './overlays.module.css';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  return (
    <RadixDialog.Root open onOpenChange={onClose}>
      <RadixDialog.Portal>
        <RadixDialog.Overlay className={styles.backdrop}>
          <RadixDialog.Content
            className={classNames(styles.surface, styles.dialog)}
            aria-describedby={undefined}
            onCloseAutoFocus={() => opener?.focus()}
          >
            <div className={styles.dialogHeader}>
              <RadixDialog.Title>{title}</RadixDialog.Title>
              <Button variant="quiet" aria-label="Close" onClick={onClose}>
                <X aria-hidden />
              </Button>
            </div>
            {children}
          </RadixDialog.Content>
        </RadixDialog.Overlay>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}
