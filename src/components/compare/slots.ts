// The three places where Compare takes a tensor from the user.
import { useStore } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import type { BroughtData } from '../../state/views/data';
import { isMissing } from '../../workers/data-by-hash';
import { useIsUnread, usePicker } from '../data/pickers';

/** Each label is also the place of its picker. */
export const SLOT_LABELS = { data: 'Your tensor', output: 'Kernel output', scales: 'Kernel scales' } as const;
export type Slot = keyof typeof SLOT_LABELS;

/** The change that fills a slot. It starts from the present view, since data may arrive long after it was brought. */
export function filling(slot: Slot, data: BroughtData | null): Partial<CompareView> {
  const { kernel } = useStore.getState().document.views.compare;
  return slot === 'data' ? { data, block: null } : { kernel: { ...kernel, [slot]: data } };
}

export interface SlotContent {
  readonly data: BroughtData | null;
  /** `reading` and `unread` say that the box shows something else than `data`; `missing`, that a link lacked the bytes. */
  readonly state: 'empty' | 'held' | 'missing' | 'reading' | 'unread';
}

export function useSlot(slot: Slot): SlotContent {
  const data = useStore(({ document: { views } }) =>
    slot === 'data' ? views.compare.data : views.compare.kernel[slot],
  );
  const { outcome } = usePicker(SLOT_LABELS[slot]);
  const isBehind = useIsUnread(SLOT_LABELS[slot]);
  if (isBehind) return { data, state: outcome && !outcome.loaded ? 'unread' : 'reading' };
  return { data, state: !data ? 'empty' : isMissing(data) ? 'missing' : 'held' };
}
