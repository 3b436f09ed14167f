// `--weights`, for the commands that run a program or link to it.
import { basename } from 'node:path';
import { Option } from 'commander';
import { weightsFor } from '../engine/api';
import type { PlainTensor } from '../engine/api';
import { withDataFile } from './data-files';
import { CommandError, EXIT, displayName } from './io';

export const weightsOption = (): Option =>
  new Option(
    '--weights <file>',
    'a .safetensors or .npz file with a tensor for each dense_resource; may be repeated',
  ).argParser((file: string, earlier?: readonly string[]) => [...(earlier ?? []), file]);

/** The tensors that the text's resources name. `origin` is the name of the file that each came from. */
export async function loadWeights(
  source: string,
  files: readonly string[] = [],
): Promise<Map<string, PlainTensor & { origin: string }>> {
  const weights = new Map<string, PlainTensor & { origin: string }>();
  for (const file of files) {
    for (const [name, weight] of await withDataFile(file, (data) => weightsFor(source, data))) {
      const earlier = weights.get(name)?.origin;
      if (earlier !== undefined)
        throw new CommandError(`${displayName(file)}: '${name}' is also in ${earlier}`, EXIT.badInput);
      weights.set(name, { ...weight, origin: basename(displayName(file)) });
    }
  }
  return weights;
}
