// What can be done with a document's steps, as functions from one document to the next.
import { sceneOf } from './document';
import type { Document, WalkthroughStep } from './document';
import { isSame } from './same';

/** Whether what is on screen differs from what the present step captured. */
export function isStepChanged(document: Document): boolean {
  const step = document.steps[document.step];
  return step !== undefined && !isSame(sceneOf(document), step.scene);
}

export function withStep(document: Document, change: Partial<WalkthroughStep>): Document {
  return { ...document, steps: document.steps.with(document.step, { ...document.steps[document.step]!, ...change }) };
}

function entering(document: Document, index: number): Document {
  const { draft, scene } = document.steps[index]!;
  return withStep({ ...document, ...(draft ?? scene), step: index }, { draft: null });
}

/** Changes made in the step that is left stay with it, and are there on coming back. */
export function atStep(document: Document, index: number): Document {
  return entering(withStep(document, { draft: isStepChanged(document) ? sceneOf(document) : null }), index);
}

/** Captures what is on screen as a new step after the present one. */
export function withStepAdded(document: Document): Document {
  const step = Math.min(document.step + 1, document.steps.length);
  const added = { title: '', notes: '', question: null, scene: sceneOf(document), draft: null };
  return { ...document, steps: document.steps.toSpliced(step, 0, added), step };
}

export function withStepMoved(document: Document, to: number): Document {
  const { steps, step } = document;
  return { ...document, steps: steps.toSpliced(step, 1).toSpliced(to, 0, steps[step]!), step: to };
}

export function withStepDeleted(document: Document): Document {
  const steps = document.steps.toSpliced(document.step, 1);
  if (steps.length === 0) return { ...document, steps };
  return entering({ ...document, steps }, Math.min(document.step, steps.length - 1));
}

/** As its author captured it: at the first step, and without what was changed since. */
export function asCaptured(document: Document): Document {
  return entering({ ...document, steps: document.steps.map((step) => ({ ...step, draft: null })) }, 0);
}
