import { IS_EMBEDDED } from './embed';
import { useStore } from './store';

export function setPresenting(isPresenting: boolean): void {
  // Sizes are in rem, so the root's type size enlarges the whole page.
  document.documentElement.toggleAttribute('data-presenting', isPresenting);
  useStore.setState({ isPresenting, isAuthoring: false });
}

/** Presenting and embedding leave out all but the program, its settings and its results. */
export const useIsSpare = (): boolean => useStore((state) => state.isPresenting) || IS_EMBEDDED;
