// `dense_resource<key>`, and the `{-# ... #-}` section at the end of a file that holds its data.
import { bytesPerElement, elementCount, formatOf, isShaped } from '../../ir';
import type { Attribute, Codes, ShapedType, Span } from '../../ir';
import { unquote } from '../strings';
import type { Cursor } from './cursor';
import { UPSTREAM_DIALECTS } from './foreign';
import { codesOfBytes, hexBytes } from './raw-data';
import { parseType } from './types';

/** An elements attribute that waits for its data. */
export interface PendingResource {
  readonly kind: 'elements';
  readonly type: ShapedType;
  readonly resource: string;
  codes: Codes | undefined;
}

const ALIGNMENT_BYTES = 4;

function parseKey(cursor: Cursor, message: string): string {
  if (cursor.kind === 'string-literal') return unquote(cursor.take());
  if (cursor.kind !== 'bare-id') cursor.fail(message);
  return cursor.take();
}

export function parseDenseResource(cursor: Cursor): Attribute {
  cursor.expect('<', "expected '<' after 'dense_resource'");
  const resource = parseKey(cursor, "expected identifier key for 'resource' entry");
  cursor.expect('>');
  const { span } = cursor;
  cursor.expect(':');
  const type = parseType(cursor);
  if (!isShaped(type)) cursor.fail('`dense_resource` expected a shaped type', span);
  const attribute: PendingResource = { kind: 'elements', type, resource, codes: undefined };
  cursor.resources.push(attribute);
  return attribute;
}

function parseBlob(cursor: Cursor, key: string): Uint8Array {
  const { span } = cursor;
  const bytes = hexBytes(cursor.take());
  const expected = `expected hex string blob for key '${key}'`;
  if (!bytes) cursor.fail(expected, span);
  if (bytes.length < ALIGNMENT_BYTES) cursor.fail(`${expected} to encode alignment in first 4 bytes`, span);
  const alignment = new DataView(bytes.buffer).getUint32(0, true);
  if ((alignment & (alignment - 1)) !== 0) {
    cursor.fail(`${expected} to encode alignment in first 4 bytes, but got non-power-of-2 value: ${alignment}`, span);
  }
  return bytes.subarray(ALIGNMENT_BYTES);
}

/** Reads the section, adding the builtin dialect's blobs to `blobs`. */
export function parseFileMetadata(cursor: Cursor, blobs: Map<string, Uint8Array>): void {
  const entries = (noun: string, read: (key: string, span: Span) => void): void => {
    cursor.expect('{');
    cursor.listUntil('}', () => {
      const { span } = cursor;
      const key = parseKey(cursor, `expected identifier key for '${noun}' entry`);
      cursor.expect(':');
      read(key, span);
    });
  };
  cursor.next();
  cursor.listUntil('#-}', () => {
    const { span } = cursor;
    const section = parseKey(cursor, 'expected identifier key in file metadata dictionary');
    cursor.expect(':');
    if (section !== 'dialect_resources' && section !== 'external_resources') {
      cursor.fail(`unknown key '${section}' in file metadata dictionary`, span);
    }
    entries('resource', (owner, ownerAt) => {
      const isExternal = section === 'external_resources';
      if (!isExternal && owner !== 'builtin') {
        if (!UPSTREAM_DIALECTS.has(owner)) cursor.fail(`dialect '${owner}' is unknown`, ownerAt);
        cursor.fail(`unexpected 'resource' section for dialect '${owner}'`, { start: cursor.end, end: cursor.end });
      }
      entries('resource', (key) => (isExternal ? cursor.next() : void blobs.set(key, parseBlob(cursor, key))));
    });
  });
}

/** A blob of the wrong size is no error upstream; here it leaves the constant without data. */
export function attachResources(cursor: Cursor, blobs: ReadonlyMap<string, Uint8Array>): void {
  for (const attribute of cursor.resources) {
    const { element, shape = [] } = attribute.type;
    const [bytes, format] = [blobs.get(attribute.resource), formatOf(element)];
    if (format && bytes?.length === elementCount(shape) * bytesPerElement(format)) {
      attribute.codes = codesOfBytes(format, bytes);
    }
  }
}
