// The tensors of a .safetensors or .npz file that a program's resources name.
import { CONSTANTS_LIMIT, LIMITS } from '../ir';
import type { DataFile } from './file';
import { toPlainTensor } from './plain';
import type { PlainTensor } from './plain';
import { DataError } from './source';

/** numpy saves the types of ml_dtypes as untyped bytes. They are read as codes, which the resource's type explains. */
async function readWeight(file: DataFile, name: string): Promise<PlainTensor> {
  try {
    return toPlainTensor((await file.read({ name })).tensor);
  } catch (error) {
    if (!(error instanceof DataError) || error.remedy !== 'type') throw error;
    const { types } = (await file.list()).find((entry) => entry.name === name)!;
    return toPlainTensor((await file.read({ name, type: types.find((type) => /^ui(?!4)/.test(type)) })).tensor);
  }
}

/** Reads no tensor but those of `names` that the file has. Throws a DataError for what it refuses. */
export async function readWeights(file: DataFile, names: readonly string[]): Promise<Map<string, PlainTensor>> {
  if (!file.names.some((name) => name !== '')) {
    throw new DataError('it has no named tensors; weights come in a .safetensors or .npz file');
  }
  const [held, weights] = [new Set(file.names), new Map<string, PlainTensor>()];
  let bytes = 0;
  for (const name of names.filter((wanted) => held.has(wanted))) {
    const weight = await readWeight(file, name);
    if ((bytes += weight.bytes.length) > LIMITS.constantBytes) {
      throw new DataError(`the weights are past ${CONSTANTS_LIMIT}`);
    }
    weights.set(name, weight);
  }
  return weights;
}
