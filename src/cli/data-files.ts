import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { DataError, LIMITS, isReading, memorySource, openDataFile, otherReading, toPlainTensor } from '../engine/api';
import type { ByteSource, DataChoice, DataFile, Expected, Input, PlainTensor } from '../engine/api';
import { CommandError, EXIT, displayName, remark } from './io';

export const DATA_FILE_HELP = `
A data file is .npy, .npz, .safetensors or its index, .gguf, raw bytes, or numbers as text. After its name:
  #NAME   picks a tensor of a file with several; the first unless given
  :TYPE   names the type of untyped bytes, as in weights.npy:f8E4M3FN (f4E2M1FNx2 is packed fp4)
  :decoded reads a quantized tensor's codes together with their scales, and :stored without them
Where the data can be read in two ways, a note says so. These choose, as in out.txt:f8E4M3FN:hex
  :values or :codes     :decimal or :hex     :text or :raw
  :header or :no-header     :separator-comma or :decimal-comma`;

/** Each way to cut the text before one of the marks, the longest start first. */
function cuts(text: string, marks: RegExp): [start: string, rest: string][] {
  const places = [text.length, ...[...text.matchAll(marks)].map(({ index }) => index).toReversed()];
  return places.map((place) => [text.slice(0, place), text.slice(place)]);
}

/** A file or a tensor whose own name has a `#` or a `:` is taken as it is. */
export function splitFile(reference: string): [file: string, rest: string] {
  const ways = cuts(reference, /(?!^)[#:]/g);
  return ways.find(([file]) => file === '-' || existsSync(file)) ?? ways.at(-1)!;
}

/** `[#NAME][:WORD]...`, where a word is a reading or a type. */
function parseChoice(rest: string, names: readonly string[]): DataChoice {
  const ways = cuts(rest, /:/g);
  const [picked, suffixes] =
    ways.find(([start]) => start && names.includes(start.slice(1)) && start.startsWith('#')) ?? ways.at(-1)!;
  const words = suffixes.split(':').slice(1);
  const readings = words.map((word) => word.toLowerCase()).filter(isReading);
  const types = words.filter((word) => !isReading(word.toLowerCase()));
  const opposed = readings.find((reading) => readings.includes(otherReading(reading)));
  if (opposed) throw new CommandError(`:${opposed} and :${otherReading(opposed)} exclude each other`);
  if (types.length > 1 && (!picked || names.includes(picked.slice(1)))) {
    throw new CommandError(`:${types.join(' and :')} cannot both be the type; see --help for the other words`);
  }
  return { name: picked ? picked.slice(1) : undefined, type: types[0], readings };
}

/** A pipe cannot be read in ranges, so it is held whole. */
async function streamSource(stream: AsyncIterable<Buffer>): Promise<ByteSource> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.runBytes) {
      throw new DataError(`the stream is past the limit of ${LIMITS.runBytes / 2 ** 30} GiB; save it as a file`);
    }
  }
  return memorySource(Buffer.concat(chunks));
}

/** Adds to `handles` each file that it opens. */
async function sourceOf(name: string, handles: FileHandle[]): Promise<ByteSource> {
  if (name === '-') return streamSource(process.stdin);
  const handle = await open(name);
  handles.push(handle);
  const stats = await handle.stat();
  if (!stats.isFile()) return streamSource(handle.createReadStream({ autoClose: false }));
  return {
    size: stats.size,
    name,
    sibling(other) {
      const path = join(dirname(name), basename(other));
      return existsSync(path) ? sourceOf(path, handles) : Promise.resolve(undefined);
    },
    async read(offset, length) {
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, (await handle.read(bytes, 0, length, offset)).bytesRead);
    },
  };
}

/** The reference with one more choice, in place of its opposite. */
const withWord = (reference: string, word: string): string =>
  `${isReading(word) ? reference.replace(new RegExp(`:${otherReading(word)}(?=:|$)`, 'i'), '') : reference}:${word}`;

function explain(error: unknown, file: string, reference: string): unknown {
  const { message, syscall } = error as NodeJS.ErrnoException;
  if (syscall) return new CommandError(`cannot read ${file}: ${message}`);
  if (!(error instanceof DataError)) return error;
  const { remedy = [] } = error;
  const words = remedy === 'slice' ? [] : remedy === 'type' ? ['TYPE'] : remedy;
  const choices = words.length > 0 ? `; write ${words.map((word) => withWord(reference, word)).join(' or ')}` : '';
  const hint = remedy === 'slice' ? '; compare --slice reads its start' : choices;
  return new CommandError(`${displayName(file)}: ${message}${hint}`, EXIT.badInput);
}

/** Opens the file for as long as `read` takes. What is wrong with it ends the command. */
export async function withSource<Result>(
  file: string,
  read: (source: ByteSource) => Promise<Result>,
  reference = file,
): Promise<Result> {
  const handles: FileHandle[] = [];
  try {
    return await read(await sourceOf(file, handles));
  } catch (error) {
    throw explain(error, file, reference);
  } finally {
    for (const handle of handles) await handle.close();
  }
}

export const withDataFile = <Result>(
  file: string,
  read: (data: DataFile) => Promise<Result>,
  reference = file,
): Promise<Result> => withSource(file, async (source) => read(await openDataFile(source)), reference);

/** Loads `FILE[#NAME][:WORD]...`. The result gives the tensor for a use, and prints what had to be assumed. */
export async function loadData(
  reference: string,
  use: Pick<DataChoice, 'slice' | 'asNumbers'> = {},
): Promise<(expected?: Expected) => PlainTensor> {
  const [file, rest] = splitFile(reference);
  const dataFor = await withDataFile(
    file,
    (data) => data.load({ ...parseChoice(rest, data.names), ...use }),
    reference,
  );
  const said = new Set<string>();
  return (expected) => {
    try {
      const { tensor, notes, doubts } = dataFor(expected);
      const asked = doubts.map(
        ({ taken, note }) => `${note} For that, write ${withWord(reference, otherReading(taken))}`,
      );
      for (const note of [...notes, ...asked]) if (!said.has(note) && said.add(note)) remark(file, note);
      return toPlainTensor(tensor);
    } catch (error) {
      throw explain(error, file, reference);
    }
  };
}

/** The data of each `--input`, by the argument that it names. */
export async function loadInputs(references: ReadonlyMap<string, string> = new Map()): Promise<Map<string, Input>> {
  const inputs = new Map<string, Input>();
  for (const [argument, reference] of references) inputs.set(argument, await loadData(reference));
  return inputs;
}
