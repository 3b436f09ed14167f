import { useStore } from '../../../state/store';

/** The comparison lists the values and shows the selected element itself, so it takes the room of both. */
export function useIsComparing(): boolean {
  return useStore(
    ({ document: { panel, views, pinned } }) =>
      panel === 'values' && views.values.mode === 'what-if' && pinned !== null,
  );
}
