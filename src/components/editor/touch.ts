import type { CodeEditor } from './ranges';

/** Monaco takes every swipe for itself. One that it cannot follow any further scrolls the page instead. */
export function passOnSwipes(editor: CodeEditor): () => void {
  const controller = new AbortController();
  const options = { signal: controller.signal, passive: true, capture: true };
  const container = editor.getContainerDomNode();
  let last = 0;
  container.addEventListener('touchstart', ({ touches }) => (last = touches[0]!.clientY), options);
  container.addEventListener(
    'touchmove',
    ({ touches }) => {
      const [by, top] = [last - touches[0]!.clientY, editor.getScrollTop()];
      last = touches[0]!.clientY;
      const isAtEnd = by < 0 ? top <= 0 : top + editor.getLayoutInfo().height >= editor.getScrollHeight() - 1;
      if (isAtEnd) scrollBy(0, by);
    },
    options,
  );
  return () => controller.abort();
}
