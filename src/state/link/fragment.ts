// The forms of the URL fragment: `#doc=` as Share writes it, and `#src=`, `#example=` and `#lesson=` for writing by
// hand. `&step=<n>` may follow `#doc=` and `#lesson=`.
import type { DataRef } from '../../engine/api';
import { LIMITS } from '../../engine/api/constants';
import { findExample } from '../../examples';
import { EXAMPLE_DATA } from '../../examples/digits';
import { findLesson } from '../../examples/lessons';
import { dataIn, heldData, isMissing } from '../../workers/data-by-hash';
import { createDocument } from '../document';
import type { Document } from '../document';
import { atStep } from '../steps';
import { UnreadableError, readStored, writeStored } from '../stored';
import { compress, decompress } from './compressed';

/** Firefox opens no address longer than 1 MiB. */
export const LONGEST_LINK = 1_000_000;

/** A link carries the smallest pieces of data, up to the first of these totals in bytes with which it is not too long. */
const DATA_ALLOWANCES = [2 ** 22, 2 ** 19, 2 ** 16, 0];

export interface Link {
  readonly href: string;
  /** The data that it only names. A browser that does not have it asks for it. */
  readonly leftOut: readonly DataRef[];
}

/** For the command line, which has no page to hold the data that a link may carry. */
export function holdForLink(sha256: string, bytes: Uint8Array): void {
  heldData.set(sha256, new Blob([bytes as Uint8Array<ArrayBuffer>]));
}

const bytesOf = (pieces: readonly DataRef[]): number => pieces.reduce((sum, { byteLength }) => sum + byteLength, 0);

/** Smallest first. A text's constants travel together, and so do its weights, since a few would only lengthen the link. */
function parcelsOf({ source, weights }: Document, pieces: readonly DataRef[]): DataRef[][] {
  const groups = [{ source }, { weights }].map((part) => new Set(dataIn(part).map(({ sha256 }) => sha256)));
  const groupOf = ({ sha256 }: DataRef): number => groups.findIndex((group) => group.has(sha256));
  const together = groups.map((_, group) => pieces.filter((piece) => groupOf(piece) === group));
  const others = pieces.filter((piece) => groupOf(piece) < 0).map((piece) => [piece]);
  return [...together, ...others].sort((a, b) => bytesOf(a) - bytesOf(b));
}

/** A link to a document in the playground at `base`, unless it is too large to open even without its data. */
export async function linkAt(base: string, document: Document): Promise<Link | undefined> {
  const data = dataIn(document).filter(({ sha256 }) => !EXAMPLE_DATA.has(sha256));
  const held = parcelsOf(
    document,
    data.filter((piece) => !isMissing(piece)),
  );
  const countWithin = (room: number): number => held.filter((pieces) => (room -= bytesOf(pieces)) >= 0).length;
  for (const count of new Set(DATA_ALLOWANCES.map(countWithin))) {
    const carried = held.slice(0, count).flat();
    const json = await writeStored(document, carried);
    // However well it compresses, a link that inflates past the limit would be refused on opening.
    if (new Blob([json]).size > LIMITS.sourceLength) continue;
    const { href } = new URL(`#doc=${await compress(json)}`, base);
    if (href.length <= LONGEST_LINK) return { href, leftOut: data.filter((piece) => !carried.includes(piece)) };
  }
  return undefined;
}

export const exampleFragment = (id: string): string => `#example=${id}`;

function decodeSource(encoded: string): string {
  if (encoded.length > LIMITS.sourceLength)
    throw new UnreadableError(`it is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`);
  try {
    return decodeURIComponent(encoded);
  } catch {
    throw new UnreadableError('its text is not percent-encoded (each % of the MLIR must be written %25)');
  }
}

const STEP_SUFFIX = /&step=([^&]*)$/;

export const fragmentAtStep = (fragment: string, index: number): string =>
  `${fragment.replace(STEP_SUFFIX, '')}&step=${index + 1}`;

async function readNamed(form: string | undefined, name: string): Promise<Document> {
  if (form === 'doc') return readStored(await decompress(name));
  if (form !== 'example' && form !== 'lesson')
    throw new UnreadableError('it is not of a form that Narrowcast knows (#doc=, #src=, #example= or #lesson=)');
  const seed = form === 'lesson' ? await findLesson(name) : findExample(name)?.document;
  if (!seed) throw new UnreadableError(`there is no ${form} "${name}"`);
  return createDocument(seed);
}

/** The document that a fragment names, or undefined if there is no fragment. Throws `UnreadableError`. */
export async function readFragment(fragment: string): Promise<Document | undefined> {
  if (fragment.length <= 1) return undefined;
  const [, form, payload = ''] = /^#(\w+)=(.*)$/s.exec(fragment) ?? [];
  if (form === 'src') return createDocument({ source: decodeSource(payload) });
  const document = await readNamed(form, payload.replace(STEP_SUFFIX, ''));
  const step = STEP_SUFFIX.exec(payload)?.[1];
  if (step === undefined) return document;
  const index = Number(step) - 1;
  if (!document.steps[index]) throw new UnreadableError(`it has no step "${step}"`);
  return atStep(document, index);
}
