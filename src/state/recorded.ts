// The plan's latest figures. They join a document only when it is shared, so that measuring changes no document.
import type { Document } from './document';
import { useStore } from './store';
import type { ModelView } from './views/model';

let latest: { readonly recorded: ModelView['recorded']; readonly opened: number } | undefined;

export function recordFigures(recorded: ModelView['recorded']): void {
  latest = { recorded, opened: useStore.getState().opened };
}

export function withRecordedFigures(document: Document): Document {
  if (latest?.opened !== useStore.getState().opened || !document.plan || document.steps.length > 0) return document;
  const { views } = document;
  return { ...document, views: { ...views, model: { ...views.model, recorded: latest.recorded } } };
}
