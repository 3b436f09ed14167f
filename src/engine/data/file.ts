import { findFormat, isWholeFormat } from '../formats';
import { LIMITS, elementCount } from '../ir';
import type { Shape } from '../ir';
import { StoredNumerics } from '../tensor';
import type { Tensor } from '../tensor';
import { tensorsOf } from './checkpoint/checkpoint';
import type { CheckpointTensor } from './checkpoint/checkpoint';
import type { CodedArray } from './checkpoint/coded';
import { hasWidthOf, readAsCodes } from './codes';
import type { Numbers } from './codes';
import { elementTypeOf, encodingsOfWidth, plain, requireEncoding } from './encodings';
import type { Encoding } from './encodings';
import { contentOf, readText } from './headerless';
import { openContainer } from './open';
import { fromPlainTensor } from './plain';
import type { PlainTensor } from './plain';
import { Remarks } from './readings';
import type { DataReading, Doubt, Expected } from './readings';
import { DataError, quote, readRange } from './source';
import type { ByteSource } from './source';
import { leadingSlice, readStored, shapeAs } from './stored';
import type { Member, OnProgress, StoredArray } from './stored';
import { parseNumbersFor } from './text';

/** One tensor of a file, as a picker lists it. */
export interface DataEntry {
  /** Empty in a file that holds only one. */
  readonly name: string;
  /** Of a file with no header, its size in bytes. */
  readonly shape: Shape;
  /** Undefined for text and untyped bytes. */
  readonly type: string | undefined;
  /** The types whose bit patterns the data could be; empty if the file leaves no doubt. */
  readonly types: readonly string[];
  /** The part that `slice: true` reads, if the whole is past the limit. */
  readonly slice?: string;
  readonly problem?: string;
}

export interface DataChoice {
  /** The first readable tensor, unless given. */
  readonly name?: string;
  readonly type?: string;
  readonly readings?: readonly DataReading[];
  /** Reads the start of a tensor that is past the limit, instead of refusing it. */
  readonly slice?: boolean;
  /** As in `Expected`, which comes too late to decide which bytes are read. */
  readonly asNumbers?: boolean;
}

export interface LoadedData {
  readonly name: string;
  readonly tensor: Tensor;
  /** What was assumed or left out, in sentences for the user. */
  readonly notes: readonly string[];
  readonly doubts: readonly Doubt[];
  /** The types that `DataChoice.type` could usefully name. */
  readonly types: readonly string[];
}

export interface DataFile {
  readonly names: readonly string[];
  /** Reads the header of every tensor. */
  list(): Promise<DataEntry[]>;
  /** What its arrays stand for, with codes and their scales as one. */
  tensors(): Promise<CheckpointTensor[]>;
  /** Reads one tensor's bytes and no other's. What they mean can depend on their use, which the result takes. */
  load(choice?: DataChoice, onProgress?: OnProgress): Promise<(expected?: Expected) => LoadedData>;
  read(choice?: DataChoice, onProgress?: OnProgress): Promise<LoadedData>;
}

const SNIFFED_BYTES = 4096;
const MOST_NAMES_LISTED = 8;

const namesOf = (encodings: readonly Encoding[]): string[] => encodings.map(({ name }) => name);

/** Integers are how frameworks carry the codes of types that they lack. */
function alternativesOf({ encoding, assumed, unitBytes }: StoredArray): Encoding[] {
  const mayBeCodes = !encoding || assumed || (encoding.format.kind === 'integer' && encoding.format.bits >= 8);
  return mayBeCodes ? encodingsOfWidth(unitBytes) : [];
}

async function attempt(member: Member): Promise<StoredArray | CodedArray | DataError> {
  try {
    return member.openCoded?.() ?? (await member.open());
  } catch (error) {
    if (error instanceof DataError) return error;
    throw error;
  }
}

async function entryOf(member: Member): Promise<DataEntry> {
  const { name } = member;
  const array = await attempt(member);
  if (array instanceof DataError) return { name, shape: [], type: undefined, types: [], problem: array.message };
  const { shape } = array;
  const isPastLimit = elementCount(shape) > LIMITS.tensorElements;
  const slice = isPastLimit
    ? leadingSlice(shape, LIMITS.tensorElements, 'columnMajor' in array && array.columnMajor).text
    : undefined;
  if ('title' in array) return { name, shape, type: array.title, types: [], slice };
  return { name, shape, type: array.encoding?.name, types: namesOf(alternativesOf(array)), slice };
}

function listNames(members: readonly Member[]): string {
  const names = members.slice(0, MOST_NAMES_LISTED).map(({ name }) => quote(name));
  return names.join(', ') + (members.length > names.length ? ` and ${members.length - names.length} more` : '');
}

async function chooseMember(members: readonly Member[], name: string | undefined): Promise<Member> {
  if (name === undefined) {
    for (const member of members) if (!((await attempt(member)) instanceof DataError)) return member;
    return members[0]!;
  }
  const member = members.find((candidate) => candidate.name === name);
  if (member) return member;
  const held = members[0]?.name ? listNames(members) : 'one, without a name';
  throw new DataError(`there is no tensor ${quote(name)}; the file holds ${held}`);
}

/** The encoding in which the bytes are read. Integers of another width than `wanted` become its codes later. */
function chooseEncoding(array: StoredArray, wanted: Encoding | undefined, remarks: Remarks): Encoding {
  const { encoding: own, unitBytes } = array;
  if (own && (!wanted || wanted.name === own.name || remarks.chosen('meaning') === 'values')) return own;
  if (own?.packed && wanted?.format === own.format) return own;
  const alternatives = namesOf(alternativesOf(array));
  if (wanted && alternatives.includes(wanted.name)) return wanted;
  if (own && remarks.chosen('meaning') === 'codes') return own;
  if (own && wanted) {
    const offers: DataReading[] = isWholeFormat(own.format) ? ['values', 'codes'] : ['values'];
    throw new DataError(`the data is ${own.name}, so it cannot be read as ${wanted.name}`, offers);
  }
  const held = unitBytes === undefined ? 'bytes with no header' : `untyped ${unitBytes}-byte values`;
  throw new DataError(
    `the file holds ${held}, so their type must be named, as one of ${alternatives.join(', ')}`,
    'type',
  );
}

/** Reads the numbers as codes of the type that is named or expected, or else rounds them to one that is named. */
function interpret(numbers: Numbers, wanted: Encoding | undefined, expected: Expected, remarks: Remarks): Tensor {
  const { tensor } = numbers;
  const format = wanted?.format ?? findFormat(expected.format ?? '');
  if (!format && remarks.chosen('meaning') === 'codes' && !numbers.isFractional) {
    throw new DataError('codes mean nothing until their type is named', 'type');
  }
  if (!format || format === tensor.format) return tensor;
  const isNamed = wanted !== undefined;
  const isLikely = isNamed || (hasWidthOf(tensor, format) && !isWholeFormat(format));
  const looksLikeCodes = numbers.looksLikeCodes && isLikely;
  const codes = readAsCodes({ ...numbers, looksLikeCodes }, wanted ?? plain(format), { ...expected, isNamed }, remarks);
  return codes ?? (wanted ? new StoredNumerics().convert(tensor, elementTypeOf(format)) : tensor);
}

/** For data that comes with its format, whose integers could still be codes of the one that is expected. */
export function doubtsAbout(data: PlainTensor, expected: Expected): readonly Doubt[] {
  if (!isWholeFormat(findFormat(data.format))) return [];
  const remarks = new Remarks();
  interpret({ tensor: fromPlainTensor(data), isFractional: false }, undefined, { format: expected.format }, remarks);
  return remarks.doubts;
}

/** Gives the numbers for one use, and the types that they could be codes of. */
type NumberSource = (expected: Expected, remarks: Remarks) => Numbers & { types: readonly Encoding[] };

function cutToLimit(shape: Shape, remarks: Remarks, columnMajor?: boolean): Shape {
  if (elementCount(shape) <= LIMITS.tensorElements) return shape;
  const slice = leadingSlice(shape, LIMITS.tensorElements, columnMajor);
  remarks.notes.push(
    `Only ${slice.text} of ${shape.join('x')} is read: the limit is ${LIMITS.tensorElements} elements.`,
  );
  return slice.shape;
}

/** Undefined where the member is to be read as it is stored. `whole` is the tensor that it is a part of. */
async function loadDecoded(
  member: Member,
  whole: CheckpointTensor | undefined,
  choice: DataChoice,
  remarks: Remarks,
  onProgress?: OnProgress,
): Promise<NumberSource | undefined> {
  const chosen = remarks.chosen('scales');
  const isAsStored = chosen === 'stored' || (!chosen && (choice.type ?? remarks.chosen('meaning')) !== undefined);
  if (!whole || whole.kind === 'numbers' || (isAsStored && !member.openCoded)) return undefined;
  const wantsValues =
    chosen === 'decoded' ||
    choice.asNumbers ||
    member.openCoded ||
    (choice.name === whole.name && whole.name !== member.name);
  if (member.name !== whole.parts[0]) {
    if (wantsValues) throw new DataError(`it holds the scales of ${quote(whole.parts[0]!)}`, ['stored']);
    return undefined;
  }
  const scales = whole.parts.slice(1).map(quote).join(' and ');
  if (!wantsValues) {
    if (scales)
      remarks.decide('stored', `These codes are read as they are stored. With ${scales} they can be decoded.`);
    return undefined;
  }
  const { shape, title, read } = await whole.open();
  if (scales)
    remarks.decide(
      'decoded',
      `These are codes of ${title}, and are decoded with ${scales}. They can also be read as stored.`,
    );
  const tensor = await read(0, choice.slice ? cutToLimit(shape, remarks) : shape, onProgress);
  return () => ({ tensor, isFractional: true, types: [] });
}

async function loadArray(
  array: StoredArray,
  wanted: Encoding | undefined,
  { slice: mayCut }: DataChoice,
  remarks: Remarks,
  onProgress?: OnProgress,
): Promise<NumberSource> {
  const encoding = chooseEncoding(array, wanted, remarks);
  if (!array.assumed || !wanted) remarks.notes.push(...(array.notes ?? []));
  const whole = shapeAs(array, encoding);
  const shape = mayCut ? cutToLimit(whole, remarks, array.columnMajor) : whole;
  const tensor = await readStored(array, encoding, shape, onProgress);
  if (shape === whole) await array.source.verify?.();
  return () => ({ tensor, isFractional: !isWholeFormat(tensor.format), types: alternativesOf(array) });
}

/** Reads what the file says of its tensors, and none of their data. Throws a DataError for what it refuses. */
export async function openDataFile(source: ByteSource): Promise<DataFile> {
  if (source.size === 0) throw new DataError('there are no numbers: it is empty');
  const start = await readRange(source, 0, Math.min(source.size, SNIFFED_BYTES), 'the start');
  const container = await openContainer(source, start);
  const raw: StoredArray = { source, offset: 0, shape: [source.size], encoding: undefined, unitBytes: undefined };
  const members = container ?? [{ name: '', open: () => raw }];

  let paired: Promise<CheckpointTensor[]> | undefined;
  const tensors = (): Promise<CheckpointTensor[]> => (paired ??= tensorsOf(members));

  const load: DataFile['load'] = async (choice = {}, onProgress) => {
    const wholes = await tensors();
    const wantsValues = choice.asNumbers || choice.readings?.includes('decoded');
    const named = wholes.find((whole) =>
      choice.name === undefined
        ? wantsValues && whole.kind === 'quantized' && whole.parts.includes(members[0]!.name)
        : whole.name === choice.name,
    );
    const member = await chooseMember(members, named?.parts[0] ?? choice.name);
    const { name } = member;
    const wanted = choice.type === undefined ? undefined : requireEncoding(choice.type);
    const early = new Remarks(choice.readings);
    if (choice.name === undefined && members.length > 1) {
      early.notes.push(`The file holds ${listNames(members)}; this is ${quote(name)}.`);
    }
    let numbersFor: NumberSource;
    if (!container && (await contentOf(source, start, wanted !== undefined, early)) === 'text') {
      const text = await readText(source);
      numbersFor = (expected, remarks) => parseNumbersFor(text, wanted, expected, remarks);
    } else {
      try {
        const whole = wholes.find(({ parts }) => parts.includes(name));
        numbersFor =
          (await loadDecoded(member, whole, choice, early, onProgress)) ??
          (await loadArray(await member.open(), wanted, choice, early, onProgress));
      } catch (error) {
        throw error instanceof DataError && name
          ? new DataError(`${quote(name)}: ${error.message}`, error.remedy)
          : error;
      }
    }
    return (expected = {}) => {
      const remarks = new Remarks(choice.readings);
      const numbers = numbersFor(expected, remarks);
      const tensor = interpret(numbers, wanted, expected, remarks);
      const [notes, doubts] = [early.notes.concat(remarks.notes), early.doubts.concat(remarks.doubts)];
      return { name, tensor, notes, doubts, types: namesOf(numbers.types) };
    };
  };
  return {
    names: members.map(({ name }) => name),
    async list() {
      const entries: DataEntry[] = [];
      for (const member of members) entries.push(await entryOf(member));
      return entries;
    },
    tensors,
    load,
    read: async (choice, onProgress) => (await load(choice, onProgress))(),
  };
}

/** The tensors of one checkpoint, which may come in several files. With an index among them, that says what belongs. */
export async function openCheckpoint(sources: readonly ByteSource[]): Promise<CheckpointTensor[]> {
  const index = sources.find(({ name }) => name?.endsWith('.json'));
  const sibling: ByteSource['sibling'] = async (wanted) =>
    sources.find(({ name }) => name === wanted) ?? index?.sibling?.(wanted);
  const members: Member[] = [];
  for (const source of index ? [{ ...index, sibling }] : sources) {
    try {
      const container = await openContainer(
        source,
        await readRange(source, 0, Math.min(source.size, SNIFFED_BYTES), 'the start'),
      );
      if (!container)
        throw new DataError(
          'it is no checkpoint: that is a .safetensors, .gguf or .npz file, or the index of some shards',
        );
      for (const member of container) members.push(member);
    } catch (error) {
      throw error instanceof DataError && sources.length > 1
        ? new DataError(`${quote(source.name ?? '')}: ${error.message}`)
        : error;
    }
  }
  return tensorsOf(members);
}
