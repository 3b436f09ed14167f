// The versioned JSON that links, saved work and document files share.
import * as z from 'zod/mini';
import { documentSchema } from './document';
import type { Document } from './document';

/** Entry n upgrades a document of version n + 1 to the next version. */
const MIGRATIONS: readonly ((document: unknown) => unknown)[] = [];
const VERSION = MIGRATIONS.length + 1;

const envelope = z.object({ version: z.int().check(z.gte(1)), document: z.unknown() });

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
export function writeStored(document: Document): string {
  return JSON.stringify({ version: VERSION, document: validated(document) });
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export function readStored(json: string): Document {
  const stored = envelope.safeParse(parseJson(json));
  if (!stored.success) throw new UnreadableError('it holds no Narrowcast document');
  const { version, document } = stored.data;
  if (version > VERSION) throw new UnreadableError('it was made by a newer version of Narrowcast');
  return validated(MIGRATIONS.slice(version - 1).reduce((older, upgrade) => upgrade(older), document));
}
