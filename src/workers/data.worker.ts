// Reads a tensor from a file or from pasted text. Terminating it is how a read is cancelled.
import { expose, transfer } from 'comlink';
import { DataError, openDataFile, toPlainTensor } from '../engine/api/data';
import type { DataChoice, DataEntry, Expected, LoadedData, PlainTensor } from '../engine/api/data';
import { blobSource } from './blob-source';

export interface ReadRequest {
  readonly blob: Blob;
  /** The file's name, which may say what it holds. */
  readonly name: string;
  readonly choice: DataChoice;
  readonly expected: Expected;
}

export interface ReadOutcome {
  readonly entries: readonly DataEntry[];
  /** The tensor that was read or refused; undefined while the user has yet to pick one. */
  readonly entry?: DataEntry;
  readonly loaded?: Omit<LoadedData, 'tensor'> & { readonly tensor: PlainTensor };
  readonly problem?: string;
  readonly remedy?: DataError['remedy'];
}

const api = {
  /** `listed` is what an earlier read of the same file found, so that picking a tensor opens no other. */
  async read(
    { blob, name: fileName, choice, expected }: ReadRequest,
    listed: readonly DataEntry[] | undefined,
    onProgress: (share: number) => void,
  ): Promise<ReadOutcome> {
    let outcome: ReadOutcome = { entries: listed ?? [] };
    try {
      const file = await openDataFile(blobSource(blob, fileName));
      const entries = listed ?? (await file.list());
      const entry = entries.length === 1 ? entries[0] : entries.find(({ name }) => name === choice.name);
      outcome = { entries, entry };
      if (!entry) return outcome;
      const data = (await file.load({ ...choice, name: entry.name, asNumbers: expected.asNumbers }, onProgress))(
        expected,
      );
      const loaded = { ...data, tensor: toPlainTensor(data.tensor) };
      return transfer({ ...outcome, loaded }, [loaded.tensor.bytes.buffer]);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      return { ...outcome, problem: error.message, remedy: error.remedy };
    }
  },
};

export type DataApi = typeof api;
expose(api);
