/** Long enough for any browser to have started on the file. */
const KEEP_MS = 60_000;

export function download(fileName: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** A name that any file system takes. */
export function fileNameOf(title: string, extension: string): string {
  const words = title.match(/[\p{L}\p{N}_]+/gu) ?? ['narrowcast'];
  return `${words.join('-').slice(0, 80)}.${extension}`;
}
