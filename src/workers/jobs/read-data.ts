// A worker's copy of the data that requests name. A blob crosses between threads as a handle, and is read only once.

// Only workers have this. Reading without a pause keeps a worker's calls in the order in which they were made.
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export const bytesOf = (blob: Blob): Uint8Array => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

/** The bytes last for as long as something uses them, such as a run that is held. */
const read = new Map<string, WeakRef<Uint8Array>>();
let latest: ReadonlyMap<string, Uint8Array> = new Map();

export function readData(blobs: ReadonlyMap<string, Blob>): ReadonlyMap<string, Uint8Array> {
  latest = new Map(
    [...blobs].map(([sha256, blob]) => {
      const bytes = read.get(sha256)?.deref() ?? bytesOf(blob);
      read.set(sha256, new WeakRef(bytes));
      return [sha256, bytes];
    }),
  );
  return latest;
}
