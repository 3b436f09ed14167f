// `dense_resource<key>`, and the `{-# ... #-}` section at the end of a file that holds its data.
import { bytesPerElement, elementCount, formatOf, isShaped } from '../../ir';
import type { Attribute, Codes, ShapedType, Span } from '../../ir';
import { Lexer } from '../lexer';
import { unquote } from '../strings';
import type { Cursor } from './cursor';
import { UPSTREAM_DIALECTS } from './foreign';
import { codesOfBytes, hexData } from './raw-data';
import type { HexData } from './raw-data';
import { parseType } from './types';

/** An elements attribute that waits for its data. */
export interface PendingResource {
  readonly kind: 'elements';
  readonly type: ShapedType;
  readonly resource: string;
  codes: Codes | undefined;
  fault?: string;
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

/** The keys that a text's `dense_resource` constants name, found without parsing it. */
export function resourceNamesIn(source: string): string[] {
  const names = new Set<string>();
  for (const { 0: opening, index } of source.matchAll(/dense_resource\s*</g)) {
    const { kind, text } = new Lexer(source, index + opening.length);
    names.add(kind === 'string-literal' ? unquote(text) : text);
  }
  return [...names];
}

function parseBlob(cursor: Cursor, key: string): HexData {
  const { span } = cursor;
  const data = hexData(cursor.take(), cursor.options.constants);
  const expected = `expected hex string blob for key '${key}'`;
  if (!data) cursor.fail(expected, span);
  const head = data.lifted ? data.lead : data.bytes;
  if (!head || head.length < ALIGNMENT_BYTES) cursor.fail(`${expected} to encode alignment in first 4 bytes`, span);
  const alignment = new DataView(head.buffer).getUint32(0, true);
  if ((alignment & (alignment - 1)) !== 0) {
    cursor.fail(`${expected} to encode alignment in first 4 bytes, but got non-power-of-2 value: ${alignment}`, span);
  }
  return data.lifted ? data : { size: data.size - ALIGNMENT_BYTES, bytes: head.subarray(ALIGNMENT_BYTES) };
}

/** Reads the section, adding the builtin dialect's blobs to `blobs`. */
export function parseFileMetadata(cursor: Cursor, blobs: Map<string, HexData>): void {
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
export function attachResources(cursor: Cursor, blobs: ReadonlyMap<string, HexData>): void {
  for (const attribute of cursor.resources) {
    const { type, resource } = attribute;
    const [blob, format] = [blobs.get(resource), formatOf(type.element)];
    if (!blob) continue;
    Object.assign(attribute, blob.lifted);
    if (!format) continue;
    const size = elementCount(type.shape ?? []) * bytesPerElement(format);
    if (blob.size === size) attribute.codes = blob.bytes && codesOfBytes(format, blob.bytes);
    else
      attribute.fault = `the blob of dense_resource<${resource}> has ${blob.size} bytes, but ${type.text} takes ${size}`;
  }
}
