// Not in index.ts, so that it stays out of the first script.
import { X } from 'lucide-react';
import { Dialog as RadixDialog } from 'radix-ui';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { classNames } from './class-names';
import { Button } from './buttons';
import styles from './overlays.module.css';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A menu's item is gone by the time the dialog closes, so the menu's button stands in for it. */
function findOpener(): HTMLElement | null {
  const menuButtonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButtonId ? document.getElementById(menuButtonId) : (document.activeElement as HTMLElement | null);
}

/** Open for as long as it is mounted. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(findOpener);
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
