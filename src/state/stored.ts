// The versioned JSON that links, saved work and document files share.
import { strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import type { DataRef } from '../engine/api';
import { blobsOf, heldData } from '../workers/data-by-hash';
import { sha256Of } from '../workers/sha256';
import { documentSchema } from './document';
import type { Document } from './document';
import { MIGRATIONS } from './migrations';

const VERSION = MIGRATIONS.length + 1;

const envelope = z.object({
  version: z.int().check(z.gte(1)),
  document: z.unknown(),
  /** The data that travels along, in base64. Each piece is hashed on arrival, so none can pass for another. */
  data: z.optional(z.array(z.string())),
});
export type Stored = z.infer<typeof envelope>;

/** Stored data cannot be opened. The message says why, as a clause. */
export class UnreadableError extends Error {}

function validated(document: unknown): Document {
  const parsed = documentSchema.safeParse(document);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const fault = issue?.code === 'too_big' ? `past the limit of ${issue.maximum}` : 'not valid';
  throw new UnreadableError(`its ${issue?.path.join('.') || 'content'} is ${fault}`);
}

/**
 * Defaults are written out, so that a later change of default changes no stored document. Passing through the schema
 * gives equal documents equal text, and writes nothing that could not be read back.
 */
export const toStored = (document: Document): Stored => ({ version: VERSION, document: validated(document) });

/** The document as text, with the bytes of the pieces that are to be `carried`. */
export async function writeStored(document: Document, carried: readonly DataRef[] = []): Promise<string> {
  const encode = async (blob: Blob): Promise<string> => btoa(strFromU8(new Uint8Array(await blob.arrayBuffer()), true));
  const data = await Promise.all([...blobsOf(carried).values()].map(encode));
  return JSON.stringify({ ...toStored(document), data });
}

function hold(base64: string): Omit<DataRef, 'origin'> {
  const bytes = strToU8(atob(base64), true);
  const sha256 = sha256Of(bytes);
  if (!heldData.has(sha256)) heldData.set(sha256, new Blob([bytes]));
  return { sha256, byteLength: bytes.length };
}

/** Also holds the data that came with the document. Throws `UnreadableError`. */
export function fromStored(stored: unknown): Document {
  const parsed = envelope.safeParse(stored);
  if (!parsed.success) throw new UnreadableError('it holds no Narrowcast document');
  const { version, data = [] } = parsed.data;
  let { document } = parsed.data;
  if (version > VERSION) throw new UnreadableError('it was made by a newer version of Narrowcast');
  try {
    data.forEach(hold);
    for (const upgrade of MIGRATIONS.slice(version - 1)) document = upgrade(document, hold);
  } catch {
    throw new UnreadableError('its data is damaged');
  }
  return validated(document);
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export const readStored = (json: string): Document => fromStored(parseJson(json));
