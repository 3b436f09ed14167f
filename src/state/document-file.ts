// A document as a file, with all its data. It is JSON, or with much data a zip archive of the JSON and each piece.
import { LIMITS, describeModelFile, isTosaFile } from '../engine/api/constants';
import { archiveWorker } from '../workers/archive-client';
import { blobsOf, dataIn } from '../workers/data-by-hash';
import { keepData } from './data-store';
import { TEXT_LIMITS, createDocument } from './document';
import type { Document } from './document';
import { UnreadableError, readStored, writeStored } from './stored';
import { liftConstants, translateTosaFile } from './weights';

const NAME = 'playground.narrowcast';
const DOCUMENT_MEMBER = 'narrowcast.json';
/** More would hold up the page as base64. */
const MOST_DATA_IN_JSON = 2 ** 23;
/** Room for the longest text in several steps, and for the data that version 1 wrote into the JSON. */
const MOST_JSON_BYTES = 8 * LIMITS.sourceLength;
/** Just under the largest buffer that a browser gives. */
const MOST_ARCHIVE_BYTES = 2000 * 2 ** 20;
const DOCUMENT_KEY_WITHIN = 200;
const JSON_START = /^\s*\{\s*"/;

const pastLimit = (bytes: number): Error => new UnreadableError(`it is past the limit of ${bytes / 2 ** 20} MB`);

export async function writeDocumentFile(document: Document): Promise<File> {
  const data = dataIn(document);
  const members = blobsOf(data);
  const dataBytes = [...members.values()].reduce((sum, { size }) => sum + size, 0);
  const isSmall = dataBytes <= MOST_DATA_IN_JSON;
  const json = new File([await writeStored(document, isSmall ? data : [])], `${NAME}.json`);
  if (json.size > MOST_JSON_BYTES) throw pastLimit(MOST_JSON_BYTES);
  if (isSmall) return json;
  if (json.size + dataBytes > MOST_ARCHIVE_BYTES) throw pastLimit(MOST_ARCHIVE_BYTES);
  members.set(DOCUMENT_MEMBER, json);
  return new File([await archiveWorker.call((remote) => remote.zip(members))], `${NAME}.zip`);
}

async function readArchive(file: File): Promise<Document> {
  if (file.size > MOST_ARCHIVE_BYTES) throw pastLimit(MOST_ARCHIVE_BYTES);
  const members = await archiveWorker
    .call((remote) => remote.unzip(file, DOCUMENT_MEMBER, MOST_ARCHIVE_BYTES))
    .catch(() => Promise.reject(new UnreadableError('it is damaged or was cut short')));
  const json = members.get(DOCUMENT_MEMBER);
  if (!json) throw new UnreadableError('it is neither MLIR text in UTF-8 nor a Narrowcast document');
  if (json.size > MOST_JSON_BYTES) throw pastLimit(MOST_JSON_BYTES);
  const document = readStored(await json.text());
  for (const { sha256, origin } of dataIn(document)) {
    const member = members.get(sha256);
    if (member && (await keepData(member, origin)).sha256 !== sha256)
      throw new UnreadableError(`its copy of ${origin} is damaged`);
  }
  return document;
}

const titleOf = ({ name }: File): string => name.replace(/\.(?:mlir|tosa)$/i, '').slice(0, TEXT_LIMITS.title);

async function readMlirFile(file: File, start: string): Promise<Document> {
  const source = start.includes('\0') ? start : await liftConstants(file);
  if (source.includes('\0')) throw new UnreadableError('it is neither MLIR text in UTF-8 nor a Narrowcast document');
  return createDocument({ source, title: titleOf(file) });
}

/** Reads what `writeDocumentFile` wrote, a .tosa file, or MLIR text, which never starts as JSON does. Throws `UnreadableError`. */
export async function readDocumentFile(file: File): Promise<Document> {
  const head = file.slice(0, 4096);
  if (isTosaFile(new Uint8Array(await head.arrayBuffer()), file.name))
    return createDocument({ ...(await translateTosaFile(file)), title: titleOf(file) });
  const start = await head.text();
  const model = describeModelFile(start, file.name);
  if (model) throw new UnreadableError(model);
  if (start.startsWith('PK\x03\x04')) return readArchive(file);
  if (!JSON_START.test(start)) return readMlirFile(file, start);
  if (file.size > MOST_JSON_BYTES) throw pastLimit(MOST_JSON_BYTES);
  // Other JSON is not parsed, since a large file of it can exhaust the heap.
  return readStored(start.slice(0, DOCUMENT_KEY_WITHIN).includes('"document"') ? await file.text() : '');
}
