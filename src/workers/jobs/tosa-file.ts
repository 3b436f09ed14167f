import { MOST_TOSA_FILE_BYTES, openTosaFile } from '../../engine/api';
import type { ReleaseId } from '../../engine/api';
import { sha256Of } from '../sha256';

export const tosaFileApi = {
  /** `blobs` has the large constants by hash. */
  async open(file: Blob): Promise<{ source: string; release: ReleaseId; blobs: Map<string, Blob> }> {
    // One byte past the limit is enough to be refused.
    const bytes = new Uint8Array(await file.slice(0, MOST_TOSA_FILE_BYTES + 1).arrayBuffer());
    const { source, release, constants } = openTosaFile(bytes, { keyOf: sha256Of });
    const blobs = Array.from(constants, ([key, data]) => [key, new Blob([data as Uint8Array<ArrayBuffer>])] as const);
    return { source, release, blobs: new Map(blobs) };
  },
};
export type TosaFileApi = typeof tosaFileApi;
