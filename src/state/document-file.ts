// A document as a file, for when it is too large for a link.
import { LIMITS } from '../engine/api/constants';
import { TEXT_LIMITS, createDocument } from './document';
import type { Document } from './document';
import { UnreadableError, readStored, writeStored } from './stored';

export const DOCUMENT_FILE_NAME = 'playground.narrowcast.json';
/** Room for the longest text and the data of many arguments. */
const MOST_FILE_BYTES = 8 * LIMITS.sourceLength;
const DOCUMENT_KEY_WITHIN = 200;

export const writeDocumentFile = (document: Document): Blob =>
  new Blob([writeStored(document)], { type: 'application/json' });

/** Reads what `writeDocumentFile` wrote, or MLIR text, which never starts as JSON does. Throws `UnreadableError`. */
export async function readDocumentFile(file: File): Promise<Document> {
  const pastLimit = (bytes: number): Error => new UnreadableError(`it is past the limit of ${bytes / 2 ** 20} MB`);
  if (file.size > MOST_FILE_BYTES) throw pastLimit(MOST_FILE_BYTES);
  const text = await file.text();
  // Other JSON is not parsed, since a large file of it can exhaust the heap.
  if (/^\s*\{\s*"/.test(text)) return readStored(text.slice(0, DOCUMENT_KEY_WITHIN).includes('"document"') ? text : '');
  if (text.includes('\0')) throw new UnreadableError('it is neither MLIR text in UTF-8 nor a Narrowcast document');
  if (text.length > LIMITS.sourceLength) throw pastLimit(LIMITS.sourceLength);
  return createDocument({ source: text, title: file.name.replace(/\.mlir$/i, '').slice(0, TEXT_LIMITS.title) });
}
