import { openNpy } from './npy';
import { DataError } from './source';
import type { ByteSource } from './source';
import type { RefusedArray, StoredArray } from './stored';
import { listZip } from './zip';

export async function openNpz(source: ByteSource): Promise<(StoredArray | RefusedArray)[]> {
  const members = await listZip(source);
  if (members.some(({ name }) => name.endsWith('.pkl'))) {
    throw new DataError('this is a pickled PyTorch checkpoint, which is never loaded; save it as .safetensors or .npy');
  }
  const arrays: (StoredArray | RefusedArray)[] = [];
  for (const member of members.filter(({ name }) => name.endsWith('.npy'))) {
    const name = member.name.slice(0, -'.npy'.length);
    try {
      const array = await openNpy(await member.open(), name);
      // A fresh source, since the first holds on to what it inflated, and there may be thousands.
      arrays.push({ ...array, source: await member.open() });
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      arrays.push({ name, problem: error.message });
    }
  }
  if (arrays.length === 0) throw new DataError('this zip file holds no .npy arrays; save a spreadsheet as CSV');
  return arrays;
}
