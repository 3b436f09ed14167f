import { openNpy } from './npy';
import { DataError } from './source';
import type { ByteSource } from './source';
import type { Member } from './stored';
import { listZip } from './zip';

export async function openNpz(source: ByteSource): Promise<Member[]> {
  const members = await listZip(source);
  if (members.some(({ name }) => name.endsWith('.pkl'))) {
    throw new DataError('this is a pickled PyTorch checkpoint, which is never loaded; save it as .safetensors or .npy');
  }
  const arrays = members.filter(({ name }) => name.endsWith('.npy'));
  if (arrays.length === 0) throw new DataError('this zip file holds no .npy arrays; save a spreadsheet as CSV');
  return arrays.map((member) => ({
    name: member.name.slice(0, -'.npy'.length),
    open: async () => openNpy(await member.open()),
  }));
}
