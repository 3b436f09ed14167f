// A double click acts once. Its first click often changes the page, and the second would then press whatever has come
// under the pointer: the next row's Delete, a control behind a menu, the same button in another document.
import { visitCount } from '../../state/navigation';

const CONTROLS = 'button, a, [role="menuitem"], [role="tab"]';

let first: { readonly control: Element | null; readonly visit: number } | undefined;
let isDropping = false;

function onMouseDown(event: MouseEvent): void {
  const control = (event.target as Element).closest(CONTROLS);
  if (event.detail <= 1) first = { control, visit: visitCount() };
  // A control that stays in place, such as Next seed, may be pressed as fast as one likes.
  const isRepeat = control === first?.control && first.visit === visitCount() && !control?.hasAttribute('data-once');
  isDropping = event.detail > 1 && control !== null && !isRepeat;
  drop(event);
}

function drop(event: MouseEvent): void {
  if (!isDropping || event.detail <= 1) return;
  event.preventDefault();
  event.stopPropagation();
}

export function startDoubleClickGuard(): void {
  addEventListener('mousedown', onMouseDown, true);
  addEventListener('click', drop, true);
}
