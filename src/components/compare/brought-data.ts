// Tensors that the user pasted or dropped. Small ones travel in the link; large ones last until the page closes.
import { strFromU8, strToU8 } from 'fflate';
import type { PlainTensor } from '../../engine/api';
import type { BroughtData } from '../../state/views/compare';
import type { PickedData } from '../data/DataPicker';

const LARGEST_IN_LINK = 2 ** 16;

/** The latest large tensor of each place that takes one. */
const large = new Map<string, { readonly id: string; readonly tensor: PlainTensor }>();
const decoded = new WeakMap<BroughtData, PlainTensor>();

export function keepData(place: string, { origin, tensor }: PickedData): BroughtData {
  const { shape, format, bytes } = tensor;
  const id = Math.random().toString(36).slice(2);
  const fits = bytes.length <= LARGEST_IN_LINK;
  if (!fits) large.set(place, { id, tensor });
  return { id, origin, shape, format, bytes: fits ? btoa(strFromU8(bytes, true)) : null };
}

/** The same object each time; undefined if the data was too large for the link that this page was opened by. */
export function tensorOf(data: BroughtData | null): PlainTensor | undefined {
  if (!data) return undefined;
  const { id, shape, format, bytes } = data;
  if (bytes === null) return [...large.values()].find((held) => held.id === id)?.tensor;
  if (!decoded.has(data)) decoded.set(data, { shape, format, bytes: strToU8(atob(bytes), true) });
  return decoded.get(data);
}
