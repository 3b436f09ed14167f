// The places where Compare takes a tensor from the user.
import { useStore } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import type { BroughtData } from '../../state/views/data';
import { isMissing } from '../../workers/data-by-hash';
import { useIsUnread, usePicker } from '../data/pickers';

export const CAST_SLOTS = ['data', 'output', 'scales'] as const;

/** Each slot of a GEMM, and the field that holds its data. */
export const GEMM_SLOTS = {
  a: 'a',
  b: 'b',
  product: 'output',
  c: 'c',
  aScales: 'aScales',
  bScales: 'bScales',
} as const;

export type Slot = (typeof CAST_SLOTS)[number] | keyof typeof GEMM_SLOTS;

/** Each label is also the place of its picker. */
export const SLOT_LABELS: Readonly<Record<Slot, string>> = {
  data: 'Your tensor',
  output: 'Kernel output',
  scales: 'Kernel scales',
  a: 'A',
  b: 'B',
  product: 'GEMM output',
  c: 'C',
  aScales: 'Scales of A',
  bScales: 'Scales of B',
};

const isOfGemm = (slot: Slot): slot is keyof typeof GEMM_SLOTS => slot in GEMM_SLOTS;

/** The change that fills a slot. It starts from the present view, since data may arrive long after it was brought. */
export function filling(slot: Slot, data: BroughtData | null): Partial<CompareView> {
  const { kernel, gemm } = useStore.getState().document.views.compare;
  if (isOfGemm(slot)) return { gemm: { ...gemm, tensors: { ...gemm.tensors, [GEMM_SLOTS[slot]]: data } } };
  return slot === 'data' ? { data, block: null } : { kernel: { ...kernel, [slot]: data } };
}

export interface SlotContent {
  readonly data: BroughtData | null;
  /** `reading` and `unread` say that the box shows something else than `data`; `missing`, that a link lacked the bytes. */
  readonly state: 'empty' | 'held' | 'missing' | 'reading' | 'unread';
}

export function useSlot(slot: Slot): SlotContent {
  const data = useStore(({ document: { views } }) =>
    isOfGemm(slot)
      ? views.compare.gemm.tensors[GEMM_SLOTS[slot]]
      : slot === 'data'
        ? views.compare.data
        : views.compare.kernel[slot],
  );
  const { outcome } = usePicker(SLOT_LABELS[slot]);
  const isBehind = useIsUnread(SLOT_LABELS[slot]);
  if (isBehind) return { data, state: outcome && !outcome.loaded ? 'unread' : 'reading' };
  return { data, state: !data ? 'empty' : isMissing(data) ? 'missing' : 'held' };
}

/** Why a verdict would not be about what the boxes show, if it would not. */
export function whyUnusable(name: string, { data, state }: SlotContent): string | undefined {
  if (state === 'unread') return `what is in the box for ${name} has not been read`;
  return state === 'missing' ? `the link lacks ${data?.origin}, which holds ${name}` : undefined;
}
