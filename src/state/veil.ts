import { useStore } from './store';
import type { AppState } from './store';

/** What an unanswered question hides: the values, or the verdict as well. */
type Veil = 'values' | 'verdict' | undefined;

export function veilOf({ document: { steps, step }, revealedSteps, isAuthoring }: AppState): Veil {
  const question = steps[step]?.question;
  if (!question || isAuthoring || revealedSteps.includes(step)) return undefined;
  return question.hidesVerdict ? 'verdict' : 'values';
}

export const useVeil = (): Veil => useStore(veilOf);

export function revealAnswer(): void {
  useStore.setState(({ revealedSteps, document }) => ({ revealedSteps: [...revealedSteps, document.step] }));
}
