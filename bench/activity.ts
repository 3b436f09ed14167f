// Watches a page from outside the app, to tell when it has finished answering a keystroke.
import type { Page } from 'playwright-core';

interface Activity {
  /** Questions that workers have yet to answer. */
  pending: number;
  /** When a key was last pressed, or a control changed. */
  lastInput: number;
  /** When the last answer or change was drawn. */
  lastChange: number;
  longestTask: number;
}

declare global {
  var activity: Activity;
}

/** Runs in the page, before the app. */
function installWatch(): void {
  const activity = (globalThis.activity = { pending: 0, lastInput: 0, lastChange: 0, longestTask: 0 });
  const noteChange = (): void => {
    activity.lastChange = performance.now();
    requestAnimationFrame(() => (activity.lastChange = performance.now()));
  };
  for (const type of ['keydown', 'change'])
    addEventListener(type, ({ timeStamp }) => (activity.lastInput = activity.lastChange = timeStamp), true);
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) activity.longestTask = Math.max(activity.longestTask, duration);
  }).observe({ type: 'longtask' });
  new MutationObserver((changes) => {
    // The editor blinks its cursor and fades its scroll bars on timers of its own.
    const isOurs = ({ target }: MutationRecord): boolean =>
      !(target instanceof Element ? target : target.parentElement)?.closest('.monaco-editor, .monaco-aria-container');
    if (changes.some(isOurs)) noteChange();
  }).observe(document, { subtree: true, childList: true, characterData: true });

  globalThis.Worker = class extends Worker {
    /** The method that each question under way calls, by comlink's id. */
    private readonly unanswered = new Map<string, string>();

    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      this.addEventListener('message', ({ data }: MessageEvent<{ id: string }>) => this.settle(data.id));
    }

    private settle(id: string): void {
      const method = this.unanswered.get(id);
      if (!this.unanswered.delete(id)) return;
      activity.pending--;
      // These two are for Monaco's own pop-ups. Where the problem list shows a fix, the page changes as well.
      if (method !== 'quickFixes' && method !== 'complete') noteChange();
    }

    override postMessage(message: unknown, transfer?: Transferable[] | StructuredSerializeOptions): void {
      const { id, path } = message as { id: string; path?: string[] };
      if (path) {
        this.unanswered.set(id, path.join());
        activity.pending++;
      }
      super.postMessage(message, transfer as Transferable[]);
    }

    override terminate(): void {
      for (const id of this.unanswered.keys()) this.settle(id);
      super.terminate();
    }
  };
}

export async function watchActivity(page: Page): Promise<void> {
  await page.addInitScript(installWatch);
}

/** Longer than the app waits before it checks or runs a text. */
const QUIET_MS = 150;

/** Waits for quiet. `longestTask` counts from the call before, and is 0 unless a task took over 50 ms. */
export function whenSettled(page: Page): Promise<{ sinceInput: number; longestTask: number }> {
  return page.evaluate(async (quietMs) => {
    do await new Promise((resolve) => setTimeout(resolve, quietMs / 5));
    while (activity.pending > 0 || performance.now() - activity.lastChange < quietMs);
    const { lastChange, lastInput, longestTask } = activity;
    activity.longestTask = 0;
    return { sinceInput: lastChange - lastInput, longestTask };
  }, QUIET_MS);
}
