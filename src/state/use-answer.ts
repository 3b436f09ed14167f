import { use, useEffect, useState } from 'react';
import { retryRule } from '../workers/restartable';
import { LagContext } from './basis';
import { isSame } from './same';

export interface Answer<Data> {
  /**
   * The latest answer. While a new one is on its way this is still the old one, so that nothing flickers; if that
   * lasts, the nearest `Based` marks it as stale.
   */
  readonly data: Data | undefined;
  readonly pending: boolean;
  readonly error: string | undefined;
}

/** The result of asking a worker. Pass a memoized `ask`: it is called again when it changes, or if a restart lost the call. */
export function useAnswer<Data>(ask: (() => Promise<Data>) | undefined): Answer<Data> {
  const [settled, setSettled] = useState<{ ask: unknown; data?: Data; error?: string }>();
  useEffect(() => {
    let isWanted = true;
    const shouldRetry = retryRule();
    const attempt = (): void => {
      if (!isWanted) return;
      ask?.().then(
        // Most edits leave most answers as they were, and what is drawn from the same object is not drawn again.
        (data) => isWanted && setSettled((old) => ({ ask, data: isSame(old?.data, data) ? old?.data : data })),
        (error: unknown) => {
          // Asking again a moment later lets the work that caused the restart go first.
          if (shouldRetry(error)) setTimeout(attempt, 100);
          else if (isWanted) setSettled({ ask, error: (error as Error).message });
        },
      );
    };
    attempt();
    return () => {
      isWanted = false;
    };
  }, [ask]);
  // Once nothing is asked the old answer is gone for good, so it cannot return under another document or other data.
  if (!ask && settled) setSettled(undefined);
  const data = ask && settled?.data;
  const pending = ask !== undefined && settled?.ask !== ask;
  const reportLag = use(LagContext);
  const isBehind = pending && data !== undefined;
  useEffect(() => (isBehind ? reportLag?.() : undefined), [isBehind, reportLag]);
  return { data, pending, error: ask && !pending ? settled?.error : undefined };
}
