// The bytes of the tensors that the user pasted or dropped, which the document names by hash.
import type { PlainTensor } from '../../engine/api';
import type { BroughtData } from '../../state/views/data';
import { heldData } from '../../workers/data-by-hash';

const loaded = new WeakMap<BroughtData, Promise<PlainTensor>>();

/** The same tensor each time; undefined if a link named the data and this browser does not have it. */
export async function loadTensor(data: BroughtData | null): Promise<PlainTensor | undefined> {
  const blob = data && heldData.get(data.sha256);
  if (!blob) return undefined;
  const { shape, format } = data;
  const read = async (): Promise<PlainTensor> => ({ shape, format, bytes: new Uint8Array(await blob.arrayBuffer()) });
  if (!loaded.has(data)) loaded.set(data, read());
  return loaded.get(data);
}
