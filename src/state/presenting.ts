import { IS_EMBEDDED } from './embed';
import { useStore } from './store';

const PRESENTER_SCALE = 21 / 16;

export function setPresenting(isPresenting: boolean): void {
  // Sizes are in rem, so the root's type size enlarges the whole page.
  document.documentElement.style.fontSize = isPresenting ? `${100 * PRESENTER_SCALE}%` : '';
  useStore.setState({ isPresenting, isAuthoring: false });
}

/** For sizes that are worked out in pixels, but must hold text. */
export const useTypeScale = (): number => useStore(({ isPresenting }) => (isPresenting ? PRESENTER_SCALE : 1));

/** Presenting and embedding leave out all but the program, its settings and its results. */
export const useIsSpare = (): boolean => useStore((state) => state.isPresenting) || IS_EMBEDDED;
