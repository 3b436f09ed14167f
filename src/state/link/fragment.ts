// The forms of the URL fragment: `#doc=` as Share writes it, and `#src=` and `#example=` for writing by hand.
import { findExample } from '../../examples';
import { createDocument } from '../document';
import type { Document } from '../document';
import { UnreadableError, readStored, writeStored } from '../stored';
import { compress, decompress } from './compressed';

export async function fragmentOf(document: Document): Promise<string> {
  return `#doc=${await compress(writeStored(document))}`;
}

export const exampleFragment = (id: string): string => `#example=${id}`;

function decodeSource(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    throw new UnreadableError('its text is not percent-encoded (each % of the MLIR must be written %25)');
  }
}

/** The document that a fragment names, or undefined if there is no fragment. Throws `UnreadableError`. */
export async function readFragment(fragment: string): Promise<Document | undefined> {
  if (fragment.length <= 1) return undefined;
  const [, form, payload = ''] = /^#(\w+)=(.*)$/s.exec(fragment) ?? [];
  if (form === 'doc') return readStored(await decompress(payload));
  if (form === 'src') return createDocument({ source: decodeSource(payload) });
  if (form !== 'example')
    throw new UnreadableError('it is not of a form that Narrowcast knows (#doc=, #src= or #example=)');
  const example = findExample(payload);
  if (!example) throw new UnreadableError(`there is no example "${payload}"`);
  return createDocument(example.document);
}
