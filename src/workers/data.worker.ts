// Reads a tensor from a file or from pasted text. Terminating it is how a read is cancelled.
import { expose, transfer } from 'comlink';
import { DataError, openDataFile, toPlainTensor } from '../engine/api/data';
import type { DataChoice, DataEntry, PlainTensor } from '../engine/api/data';

export interface ReadOutcome {
  readonly entries: readonly DataEntry[];
  /** The tensor that was read or refused; undefined while the user has yet to pick one. */
  readonly entry?: DataEntry;
  readonly loaded?: { readonly tensor: PlainTensor; readonly notes: readonly string[] };
  readonly problem?: string;
  readonly remedy?: DataError['remedy'];
}

const api = {
  async read(blob: Blob, choice: DataChoice, onProgress: (share: number) => void): Promise<ReadOutcome> {
    let outcome: ReadOutcome = { entries: [] };
    try {
      const file = await openDataFile({
        size: blob.size,
        read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
      });
      const { entries } = file;
      const entry = entries.length === 1 ? entries[0] : entries.find(({ name }) => name === choice.name);
      outcome = { entries, entry };
      if (!entry) return outcome;
      const { tensor, notes } = await file.read({ ...choice, name: entry.name }, onProgress);
      const loaded = { tensor: toPlainTensor(tensor), notes };
      return transfer({ ...outcome, loaded }, [loaded.tensor.bytes.buffer]);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      return { ...outcome, problem: error.message, remedy: error.remedy };
    }
  },
};

export type DataApi = typeof api;
expose(api);
