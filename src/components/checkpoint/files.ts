// A checkpoint's files. They are read where they lie, so a large one must be given again after a reload.
import { useMemo } from 'react';
import { create } from 'zustand';
import { keepData } from '../../state/data-store';
import { useStore } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import type { CheckpointFile, CompareView } from '../../state/views/compare';
import type { CheckpointApi } from '../../workers/checkpoint.worker';
import { heldData } from '../../workers/data-by-hash';
import { RestartableWorker } from '../../workers/restartable';

export type FileRole = keyof CompareView['checkpoint'];

/** Up to this size in all, the files are saved with the document, and travel in its links if they fit. */
const MOST_KEPT_BYTES = 2 ** 24;

const keyOf = ({ origin, byteLength }: CheckpointFile): string => `${byteLength} ${origin}`;
const useLargeFiles = create<Readonly<Record<string, File>>>(() => ({}));

export const checkpointWorker = (): RestartableWorker<CheckpointApi> =>
  new RestartableWorker(
    () => new Worker(new URL('../../workers/checkpoint.worker.ts', import.meta.url), { type: 'module' }),
  );

/** Shards, and their index, join those that are there. Any other file takes their place. */
const isShard = (name: string): boolean => /-\d+-of-\d+\.\w+$|\.index\.json$/.test(name);
const stemOf = (name: string): string => name.replace(/-\d+-of-\d+\.\w+$|\.\w+\.index\.json$/, '');

export async function takeCheckpoint(role: FileRole, files: readonly File[]): Promise<void> {
  const { opened } = useStore.getState();
  const isSmall = files.reduce((sum, { size }) => sum + size, 0) <= MOST_KEPT_BYTES;
  const named: CheckpointFile[] = await Promise.all(
    files.map(async (file) => (isSmall ? keepData(file, file.name) : { origin: file.name, byteLength: file.size })),
  );
  if (!isSmall) useLargeFiles.setState(Object.fromEntries(named.map((name, i) => [keyOf(name), files[i]!])));
  const { document, opened: now } = useStore.getState();
  if (now !== opened) return;
  const { views } = document;
  const before = views.compare.checkpoint;
  const isSibling = ({ origin }: CheckpointFile): boolean =>
    files.every(({ name }) => name !== origin && isShard(name) && isShard(origin) && stemOf(name) === stemOf(origin));
  const kept = before[role].filter(isSibling);
  const isAnother =
    role === 'files' &&
    kept.length === 0 &&
    !before.files.some((old) => named.some((file) => keyOf(file) === keyOf(old)));
  const checkpoint = { ...before, ...(isAnother && { originals: [] }), [role]: [...kept, ...named] };
  const shown = {
    compare: { ...views.compare, checkpoint, mode: 'checkpoint' as const },
    blocks: isAnother ? { ...views.blocks, tensor: null } : views.blocks,
  };
  const staysInBlocks = document.panel === 'blocks' && shown.blocks.tensor !== null;
  changeUndoably(
    { views: { ...views, ...shown }, panel: staysInBlocks ? 'blocks' : 'compare' },
    `Opened ${files.map(({ name }) => name).join(', ')}. Nothing leaves your browser.`,
  );
}

export interface HeldFiles {
  /** The same list for as long as the files are the same; empty while any is missing. */
  readonly files: readonly File[];
  readonly missing: readonly string[];
}

export function useCheckpointFiles(role: FileRole): HeldFiles {
  const named = useStore(({ document }) => document.views.compare.checkpoint[role]);
  const large = useLargeFiles();
  return useMemo(() => {
    const blobs = named.map((file) => ('sha256' in file ? heldData.get(file.sha256) : large[keyOf(file)]));
    const missing = named.filter((_, i) => !blobs[i]).map(({ origin }) => origin);
    return {
      missing,
      files:
        missing.length > 0
          ? []
          : blobs.map((blob, i) =>
              blob instanceof File && blob.name === named[i]!.origin ? blob : new File([blob!], named[i]!.origin),
            ),
    };
  }, [named, large]);
}
