// The keys that work anywhere on the page. Shortcuts.tsx lists them.
import { goToStep } from '../../state/navigation';
import { setPresenting } from '../../state/presenting';
import { useStore } from '../../state/store';
import { revealAnswer, veilOf } from '../../state/veil';

const TAKES_KEYS = 'input:not([type=checkbox]), textarea, select, .monaco-editor, [role=menu], [role=dialog]';

const move = (by: number): void => goToStep(useStore.getState().document.step + by);
const advance = (): void => (veilOf(useStore.getState()) ? revealAnswer() : move(1));

const PRESENTER_KEYS: Partial<Record<string, () => void>> = {
  ArrowRight: () => move(1),
  ArrowLeft: () => move(-1),
  ArrowDown: advance,
  ArrowUp: () => move(-1),
};

/** A presenter's remote sends these two, so no control may take them. */
const REMOTE_KEYS: Partial<Record<string, () => void>> = { PageDown: advance, PageUp: () => move(-1) };

function onRemoteKey(event: KeyboardEvent): void {
  const { isPresenting, document } = useStore.getState();
  const action = isPresenting && document.steps.length > 0 && REMOTE_KEYS[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

const showShortcuts = (): void => useStore.setState({ dialog: 'shortcuts' });

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const { isPresenting } = useStore.getState();
  const target = event.target as Element;
  // In the editor, Escape is the first half of the way out of it.
  if (event.key === 'Escape' && isPresenting && !target.closest('.monaco-editor')) return setPresenting(false);
  if (target.closest(TAKES_KEYS)) return;
  const action = event.key === '?' ? showShortcuts : isPresenting && PRESENTER_KEYS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

/** A tab that was clicked would otherwise take the presenter's next arrow key. */
function releaseFocus({ detail, target }: MouseEvent): void {
  if (detail > 0 && useStore.getState().isPresenting)
    (target as Element).closest<HTMLElement>('[role=tab], [role=radio]')?.blur();
}

export function startKeys(): void {
  addEventListener('keydown', onRemoteKey, true);
  addEventListener('keydown', onKeyDown);
  addEventListener('click', releaseFocus);
}
