import { useSyncExternalStore } from 'react';
import { IS_EMBEDDED } from '../../state/embed';

// A frame in a blog is narrow but also short, so it keeps the panels beside the editor for longer.
const NARROW_SCREEN = matchMedia(`(max-width: ${IS_EMBEDDED ? 620 : 820}px)`);

function subscribe(onChange: () => void): () => void {
  NARROW_SCREEN.addEventListener('change', onChange);
  return () => NARROW_SCREEN.removeEventListener('change', onChange);
}

export const useIsNarrow = (): boolean => useSyncExternalStore(subscribe, () => NARROW_SCREEN.matches);
