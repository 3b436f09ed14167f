// Reads a checkpoint's tensors from its files, one at a time. Terminating it is how that is stopped.
import { expose } from 'comlink';
import { Checkpoint } from '../engine/api/checkpoint';
import type { TensorRow } from '../engine/api/checkpoint';
import type { FloatFields } from '../engine/formats';
import { blobSource } from './blob-source';

const REPORT_EVERY_MS = 250;

const open = (files: readonly File[]): Promise<Checkpoint> =>
  Checkpoint.open(files.map((file) => blobSource(file, file.name)));
const openIfAny = async (files: readonly File[]): Promise<Checkpoint | undefined> =>
  files.length > 0 ? open(files) : undefined;

const api = {
  /** `report` hears the rows that are new, and the share that is done. */
  async measure(
    files: readonly File[],
    formats: readonly string[],
    ownFormats: readonly FloatFields[],
    report: (rows: readonly TensorRow[], share: number) => void | Promise<void>,
  ): Promise<void> {
    const rows: TensorRow[] = [];
    let reported = 0;
    const onProgress = (share: number): void => {
      if (performance.now() - reported < REPORT_EVERY_MS) return;
      reported = performance.now();
      void report(rows.splice(0), share);
    };
    for await (const row of (await open(files)).measure(formats, ownFormats, onProgress)) rows.push(row);
    await report(rows, 1);
  },
  quantizedNames: async (files: readonly File[]) => (await open(files)).quantizedNames,
  inside: async (files: readonly File[], name: string, originals: readonly File[]) =>
    (await open(files)).inside(name, await openIfAny(originals)),
  block: async (files: readonly File[], name: string, block: number, originals: readonly File[]) =>
    (await open(files)).block(name, block, await openIfAny(originals)),
};

export type CheckpointApi = typeof api;
expose(api);
