// A file with no header: numbers as text, or raw bytes.
import { strFromU8 } from 'fflate';
import { LIMITS, describeModelFile } from '../ir';
import type { Remarks } from './readings';
import { DataError, readRange } from './source';
import type { ByteSource } from './source';

const RAW_NAME = /\.(?:bin|raw)$/i;
const TEXT_NAME = /\.(?:txt|csv|tsv|json|md|hex)$/i;
const CONTAINER_NAME = /\.(?:npy|npz|safetensors)$/i;

/** A stray byte of another encoding may stand in a title, but raw values are full of them. */
function looksLikeText(start: Uint8Array): boolean {
  const text = strFromU8(start);
  return !/[^\s!-\uffff]/.test(text) && 4 * (text.split('\ufffd').length - 1) < text.length;
}

async function isPickle(source: ByteSource, start: string): Promise<boolean> {
  const protocol = start.charCodeAt(1);
  if (!start.startsWith('\x80') || !(protocol >= 2 && protocol <= 5)) return false;
  return strFromU8(await source.read(source.size - 1, 1), true) === '.' || start.includes('torch');
}

/** These kinds have marks so short that raw values may begin with them too. */
async function likelyProblem(source: ByteSource, start: string): Promise<string | undefined> {
  if (/^(\xff\xfe.\0|\xfe\xff\0)/s.test(start)) return 'the text is in UTF-16; save it as UTF-8';
  if (start.startsWith('\x1f\x8b\x08')) return 'the file is compressed with gzip; unpack it first';
  if (await isPickle(source, start)) {
    return 'this is a pickle, which is never loaded; save the array as .npy or .safetensors';
  }
  const model = describeModelFile(start, source.name);
  return model && `a tensor was expected, but ${model}`;
}

/** What the user says comes first, then the file's name, and only then its content. */
export async function contentOf(
  source: ByteSource,
  startBytes: Uint8Array,
  hasType: boolean,
  remarks: Remarks,
): Promise<'text' | 'raw'> {
  const chosen = remarks.chosen('content');
  if (chosen === 'raw' || chosen === 'text') return chosen;
  const { name = '' } = source;
  const start = strFromU8(startBytes, true);
  const isText = looksLikeText(startBytes) || (TEXT_NAME.test(name) && !/[^\s!-\xff]/.test(start));
  const isList = /[\d.\]}][\s,;]/.test(start);
  const namesRaw = RAW_NAME.test(name);
  const problem = namesRaw && hasType ? undefined : await likelyProblem(source, start);
  if (problem) throw new DataError(problem, hasType ? ['raw'] : undefined);
  const promised = CONTAINER_NAME.exec(name)?.[0];
  if (promised && !isText) remarks.notes.push(`The file is named ${promised} but lacks that header.`);
  if (!isText) return 'raw';
  if (namesRaw && (hasType || !isList)) {
    if (isList) remarks.decide('raw', 'The file is read as raw bytes, as its name says. It also looks like text.');
    return 'raw';
  }
  if (namesRaw || (hasType && !isList && !TEXT_NAME.test(name))) {
    remarks.decide('text', 'The file is read as text. It could also be raw bytes.');
  }
  return 'text';
}

export async function readText(source: ByteSource): Promise<string> {
  if (source.size > LIMITS.sourceLength) {
    throw new DataError(`the text is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB; save the data as .npy`);
  }
  return strFromU8(await readRange(source, 0, source.size, 'the text'));
}
