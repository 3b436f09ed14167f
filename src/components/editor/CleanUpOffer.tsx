import { useCallback, useState } from 'react';
import type { ReactNode } from 'react';
import { updateDocument, useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { checkWorker } from '../../workers/check-client';
import { Button, Callout } from '../ui';
import styles from './editor.module.css';

/** For text pasted from a diff, Markdown or mail. */
export function CleanUpOffer(): ReactNode {
  const source = useStore((state) => state.inspectedSource);
  const release = useStore(({ document }) => document.release);
  const isTextCurrent = useStore(({ document }) => document.source === source);
  const [declined, setDeclined] = useState<string>();
  const ask = useCallback(() => checkWorker.call((remote) => remote.cleanUp({ source, release })), [source, release]);
  const { data: cleanUp, pending } = useAnswer(ask);
  const origins = cleanUp && new Intl.ListFormat('en-GB').format(cleanUp.origins);
  if (!cleanUp || origins === declined) return null;
  return (
    <div className={styles.offer}>
      <Callout
        action={
          <>
            <Button
              small
              disabled={pending || !isTextCurrent}
              onClick={() => updateDocument({ source: cleanUp.source })}
            >
              Clean up
            </Button>
            <Button small variant="quiet" onClick={() => setDeclined(origins)}>
              Leave it
            </Button>
          </>
        }
      >
        This text seems to come from {origins}.
      </Callout>
    </div>
  );
}
