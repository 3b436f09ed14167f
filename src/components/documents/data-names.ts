import type { DataRef } from '../../engine/api';

const MOST_NAMED = 3;

export function printSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Such as `x.npy and y.npy (4.7 MB)`. */
export function listData(pieces: readonly DataRef[]): string {
  const origins = [...new Set(pieces.map(({ origin }) => origin))];
  const rest = origins.length > MOST_NAMED ? [`${origins.length - MOST_NAMED} more`] : [];
  const names = new Intl.ListFormat('en-GB').format([...origins.slice(0, MOST_NAMED), ...rest]);
  const bytes = pieces.reduce((sum, { byteLength }) => sum + byteLength, 0);
  return bytes === 0 ? names : `${names} (${printSize(bytes)})`;
}
