// The steps that bring a stored document up to date. Each sees plain JSON, which the schema checks afterwards.
import type { DataRef } from '../engine/api';

type Json = Readonly<Record<string, unknown>>;

/** Holds the bytes that base64 text stands for, and names them. */
type Hold = (base64: string) => Omit<DataRef, 'origin'>;

/** Version 1 kept neither the bytes nor the hash of a large tensor in Compare. No data has this hash. */
const NEVER_KEPT = { sha256: '0'.repeat(64), byteLength: 0 };

/** Version 1 had data within the document: an argument's in `base64`, and that of Compare in `bytes`. */
function nameDataByHash(value: unknown, hold: Hold): unknown {
  if (Array.isArray(value)) return value.map((item) => nameDataByHash(item, hold));
  if (typeof value !== 'object' || value === null) return value;
  const { base64, bytes = base64, id: _id, ...described } = value as Json;
  if (typeof bytes === 'string') return { ...described, ...hold(bytes) };
  if (bytes === null) return { ...described, ...NEVER_KEPT };
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, nameDataByHash(part, hold)]));
}

/** Entry n upgrades a document of version n + 1 to the next version. */
export const MIGRATIONS: readonly ((document: unknown, hold: Hold) => unknown)[] = [nameDataByHash];
