// A model's large constants and weights, on their way in from files and out again.
import { DataError } from '../data';
import type { DataFile, PlainTensor } from '../data';
import { readWeights } from '../data/weights';
import { ELIDED, listSome } from '../run/weights/names';
import { resourceNamesIn } from '../syntax/parse/resources';

export { ConstantLifter, liftText, restoreConstants, restoredText } from '../data/lift';
export { createIdMaker } from '../compile';
export { writeNpz } from '../data/write';
export type { ConstantSummary, StoredWeight } from '../run';
export type { LiftedText, ProgramText } from '../data/lift';

/** The tensors of a file that the text's resources name. It throws a DataError if there is none. */
export async function weightsFor(source: string, file: DataFile): Promise<Map<string, PlainTensor>> {
  const resources = resourceNamesIn(source);
  const names = resources.filter((name) => name !== ELIDED);
  const weights = await readWeights(file, names);
  if (weights.size > 0) return weights;
  const wanted =
    names.length > 0
      ? `the text names ${listSome(names)}`
      : `the text has no dense_resource${resources.length > 0 ? ` but ${ELIDED}, which is not a name` : ''}`;
  throw new DataError(`none of its tensors is for this program: it holds ${listSome(file.names)}, and ${wanted}`);
}
