import { LIMITS, elementCount } from '../ir';
import type { Shape } from '../ir';
import { StoredNumerics } from '../tensor';
import type { Tensor } from '../tensor';
import { elementTypeOf, encodingsOfWidth, requireEncoding } from './encodings';
import type { Encoding } from './encodings';
import { openArrays } from './open';
import { DataError, quote } from './source';
import type { ByteSource } from './source';
import { leadingSlice, readStored, shapeAs } from './stored';
import type { OnProgress, RefusedArray, StoredArray } from './stored';

/** One tensor of a file, as a picker lists it. */
export interface DataEntry {
  /** Empty in a file that can hold only one. */
  readonly name: string;
  readonly shape: Shape;
  /** Undefined for untyped bytes, which cannot be read until one of `types` is chosen. */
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
  /** Reads the start of a tensor that is past the limit, instead of refusing it. */
  readonly slice?: boolean;
}

export interface LoadedData {
  readonly name: string;
  readonly tensor: Tensor;
  /** What was assumed or left out, in sentences for the user. */
  readonly notes: readonly string[];
}

export interface DataFile {
  readonly entries: readonly DataEntry[];
  read(choice?: DataChoice, onProgress?: OnProgress): Promise<LoadedData>;
}

type Member = StoredArray | RefusedArray;

const isStored = (member: Member): member is StoredArray => !('problem' in member);

/** Integers are how frameworks carry the codes of types that they lack. */
function alternativesOf({ encoding, assumed, unitBytes }: StoredArray): Encoding[] {
  const mayBeCodes = !encoding || assumed || (encoding.format.kind === 'integer' && encoding.format.bits >= 8);
  return mayBeCodes ? encodingsOfWidth(unitBytes) : [];
}

function entryOf(member: Member): DataEntry {
  if (!isStored(member)) return { ...member, shape: [], type: undefined, types: [] };
  const { name, shape, encoding, columnMajor } = member;
  const isPastLimit = elementCount(shape) > LIMITS.tensorElements;
  return {
    name,
    shape,
    type: encoding?.name,
    types: alternativesOf(member).map((alternative) => alternative.name),
    slice: isPastLimit ? leadingSlice(shape, LIMITS.tensorElements, columnMajor).text : undefined,
  };
}

const MOST_NAMES_LISTED = 8;

function listNames(members: readonly Member[]): string {
  const names = members.slice(0, MOST_NAMES_LISTED).map(({ name }) => quote(name));
  return names.join(', ') + (members.length > names.length ? ` and ${members.length - names.length} more` : '');
}

function chooseArray(members: readonly Member[], name: string | undefined): StoredArray {
  const member = name === undefined ? (members.find(isStored) ?? members[0]) : members.find((m) => m.name === name);
  if (!member) {
    const held = members[0]?.name ? listNames(members) : 'one, without a name';
    throw new DataError(`there is no tensor ${quote(name ?? '')}; the file holds ${held}`);
  }
  if (!isStored(member)) throw new DataError(`${quote(member.name)}: ${member.problem}`);
  return member;
}

function chooseEncoding(array: StoredArray, wanted: Encoding | undefined): Encoding {
  const { encoding: own, unitBytes } = array;
  if (own && (!wanted || wanted.name === own.name || array.decimals)) return own;
  if (own?.packed && wanted?.format === own.format) return own;
  const alternatives = alternativesOf(array);
  if (wanted && alternatives.some(({ name }) => name === wanted.name)) return wanted;
  if (own && wanted) throw new DataError(`the data is ${own.name}, so it cannot be read as ${wanted.name}`);
  const held = unitBytes === undefined ? 'bytes with no header' : `untyped ${unitBytes}-byte values`;
  const names = alternatives.map(({ name }) => name).join(', ');
  throw new DataError(`the file holds ${held}, so their type must be named, as one of ${names}`, 'type');
}

async function readMember(
  members: readonly Member[],
  choice: DataChoice,
  onProgress?: OnProgress,
): Promise<LoadedData> {
  const array = chooseArray(members, choice.name);
  const wanted = choice.type === undefined ? undefined : requireEncoding(choice.type);
  const encoding = chooseEncoding(array, wanted);
  const notes = array.assumed && wanted ? [] : [...(array.notes ?? [])];
  if (choice.name === undefined && members.length > 1) {
    notes.push(`The file holds ${listNames(members)}; this is ${quote(array.name)}.`);
  }
  let shape = shapeAs(array, encoding);
  if (choice.slice && elementCount(shape) > LIMITS.tensorElements) {
    const slice = leadingSlice(shape, LIMITS.tensorElements, array.columnMajor);
    notes.push(`Only ${slice.text} of ${shape.join('x')} is read: the limit is ${LIMITS.tensorElements} elements.`);
    shape = slice.shape;
  }
  const stored = await readStored(array, encoding, shape, onProgress);
  const tensor = array.decimals && wanted ? new StoredNumerics().convert(stored, elementTypeOf(wanted.format)) : stored;
  return { name: array.name, tensor, notes };
}

/** Reads what the file says of its tensors, and none of their data. Throws a DataError for what it refuses. */
export async function openDataFile(source: ByteSource): Promise<DataFile> {
  const members = await openArrays(source);
  return { entries: members.map(entryOf), read: (choice = {}, onProgress) => readMember(members, choice, onProgress) };
}
