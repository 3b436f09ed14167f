import { useCallback, useState } from 'react';
import type { ReactNode } from 'react';
import type { Program } from '../../engine/api';
import { useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { checkWorker } from '../../workers/check-client';
import { Button, Callout } from '../ui';
import { cleanUpText, wrapInFunction } from './commands';
import styles from './editor.module.css';

const COMMANDS = { 'Clean up': cleanUpText, 'Wrap in a function': wrapInFunction };

interface Offer {
  readonly finding: string;
  readonly command: keyof typeof COMMANDS;
}

async function findOffer(text: Pick<Program, 'source' | 'release'>): Promise<Offer | undefined> {
  const cleanUp = await checkWorker.call((remote) => remote.cleanUp(text));
  const origins = cleanUp && new Intl.ListFormat('en-GB').format(cleanUp.origins);
  if (origins) return { finding: `This text seems to come from ${origins}.`, command: 'Clean up' };
  const { length } = await checkWorker.call((remote) => remote.wrapFragments(text));
  return length > 0 ? { finding: 'Ops run only inside a function.', command: 'Wrap in a function' } : undefined;
}

/** For text pasted from a diff, Markdown or mail, and for ops without a function. */
export function CleanUpOffer(): ReactNode {
  const source = useStore((state) => state.inspectedSource);
  const release = useStore(({ document }) => document.release);
  const isTextCurrent = useStore(({ document }) => document.source === source);
  const [declined, setDeclined] = useState<string>();
  const { data: offer, pending } = useAnswer(useCallback(() => findOffer({ source, release }), [source, release]));
  if (!offer || offer.finding === declined) return null;
  return (
    <div className={styles.offer}>
      <Callout
        action={
          <>
            <Button small disabled={pending || !isTextCurrent} onClick={() => void COMMANDS[offer.command]()}>
              {offer.command}
            </Button>
            <Button small variant="quiet" onClick={() => setDeclined(offer.finding)}>
              Leave it
            </Button>
          </>
        }
      >
        {offer.finding}
      </Callout>
    </div>
  );
}
