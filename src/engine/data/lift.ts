// Takes large hex constants out of MLIR text, and puts them back. It works on bytes, a chunk at a time, because a
// model's file may be longer than a string can be.
import { strFromU8, strToU8 } from 'fflate';
import { LIMITS, lengthLifted, printReference, referencesIn } from '../ir';
import type { LiftedConstants, Reference } from '../ir';
import { DataError } from './source';

/** MLIR text with references in place of its large constants, and their data. */
export interface LiftedText {
  readonly source: string;
  readonly constants: LiftedConstants;
}

const QUOTE = '"'.charCodeAt(0);
const LEAST_DIGITS = 2 * LIMITS.leastLiftedBytes;
const ALIGNMENT_DIGITS = 8;
/** A character takes three bytes at most, so this much text is certain to be refused. */
const MOST_TEXT_BYTES = 3 * (LIMITS.sourceLength + 1);
const LOOK_BEHIND = 256;

const [UPPER, LOWER, NOT_HEX] = [0x100, 0x200, 0x400];
let pairTable: Uint16Array | undefined;

/** For two characters read as a little-endian number: the byte that they spell, and the case of their letters. */
function hexPairs(): Uint16Array {
  if (pairTable) return pairTable;
  pairTable = new Uint16Array(2 ** 16).fill(NOT_HEX);
  const digits = Array.from('0123456789ABCDEFabcdef', (digit) => ({
    unit: digit.charCodeAt(0),
    value: parseInt(digit, 16),
    letterCase: digit >= 'a' ? LOWER : digit >= 'A' ? UPPER : 0,
  }));
  for (const high of digits) {
    for (const low of digits) {
      pairTable[high.unit | (low.unit << 8)] = (high.value << 4) | low.value | high.letterCase | low.letterCase;
    }
  }
  return pairTable;
}

/** Decodes whole pairs into `target`, and gives the flags of all of them. */
function decodePairs(digits: Uint8Array, target: Uint8Array): number {
  const [pairs, view] = [hexPairs(), new DataView(digits.buffer, digits.byteOffset, digits.length)];
  let flags = 0;
  for (let i = 0, count = digits.length >> 1; i < count; i++) {
    const entry = pairs[view.getUint16(2 * i, true)]!;
    flags |= entry;
    target[i] = entry;
  }
  return flags;
}

/** The bytes that the parts spell from `skip` on. Undefined unless they are hex digits of one case. */
function decodeHex(
  parts: readonly Uint8Array[],
  skip: number,
  size: number,
): { data: Uint8Array<ArrayBuffer>; isLowerCase: boolean } | undefined {
  const data = new Uint8Array(size);
  let [flags, written] = [0, 0];
  let odd: number | undefined;
  for (const part of parts) {
    let digits = part.subarray(skip);
    skip -= part.length - digits.length;
    if (digits.length === 0) continue;
    if (odd !== undefined) {
      flags |= decodePairs(Uint8Array.of(odd, digits[0]!), data.subarray(written++));
      digits = digits.subarray(1);
    }
    flags |= decodePairs(digits, data.subarray(written));
    written += digits.length >> 1;
    odd = digits.length % 2 === 1 ? digits.at(-1) : undefined;
  }
  const isMixed = (flags & UPPER) !== 0 && (flags & LOWER) !== 0;
  return isMixed || flags & NOT_HEX ? undefined : { data, isLowerCase: (flags & LOWER) !== 0 };
}

interface LiftedLiteral extends Omit<Reference, 'key'> {
  /** Where in the remaining text it stood. */
  readonly at: number;
  readonly data: Uint8Array<ArrayBuffer>;
}

/** Give it a file's chunks in order, then `finish`. It keeps the chunks that it needs, so they must not be reused. */
export class ConstantLifter {
  private text = new Uint8Array(2 ** 16);
  private textLength = 0;
  private readonly literals: LiftedLiteral[] = [];
  private liftedBytes = 0;
  /** What has come since the last quote, which may yet turn out to be a constant. */
  private held: Uint8Array[] = [];
  private heldLength = 0;

  /** Past a limit. The text so far is enough to be refused, so the rest need not be read. */
  get isFull(): boolean {
    return this.textLength > MOST_TEXT_BYTES || this.liftedBytes > LIMITS.constantBytes;
  }

  /** The data of each constant that was lifted, for the caller to hash. */
  get data(): Uint8Array<ArrayBuffer>[] {
    return this.literals.map(({ data }) => data);
  }

  push(chunk: Uint8Array): void {
    let start = 0;
    for (let quote = chunk.indexOf(QUOTE); quote >= 0 && !this.isFull; quote = chunk.indexOf(QUOTE, start)) {
      this.hold(chunk.subarray(start, quote));
      // Quotes this close together have no large constant between them.
      const end = chunk.lastIndexOf(QUOTE, quote + LEAST_DIGITS) + 1;
      const isLifted = this.liftHeld();
      this.releaseHeld();
      this.append(chunk.subarray(isLifted ? quote + 1 : quote, end));
      start = end;
    }
    if (this.isFull) return;
    this.hold(chunk.subarray(start));
    if (this.heldLength < LEAST_DIGITS) return;
    const lead = this.leadOfHeld();
    if (lead === undefined) return this.releaseHeld();
    const size = Math.floor(this.heldLength / 2) - ALIGNMENT_DIGITS;
    if (this.liftedBytes + size > LIMITS.constantBytes) this.add({ lead, size, isLowerCase: false }, new Uint8Array());
  }

  /** `keys` has one for each of `data`. */
  finish(keys: readonly string[]): LiftedText {
    this.releaseHeld();
    const ends = [...this.literals.map(({ at }) => at), this.textLength];
    const pieces = ends.map((end, i) => {
      const literal = this.literals[i];
      const text = strFromU8(this.text.subarray(ends[i - 1], end));
      return literal ? text + printReference({ ...literal, key: keys[i]! }) : text;
    });
    return { source: pieces.join(''), constants: new Map(this.literals.map(({ data }, i) => [keys[i]!, data])) };
  }

  private hold(bytes: Uint8Array): void {
    if (bytes.length > 0) this.held.push(bytes);
    this.heldLength += bytes.length;
  }

  private releaseHeld(): void {
    for (const part of this.held) this.append(part);
    [this.held, this.heldLength] = [[], 0];
  }

  private append(given: Uint8Array): void {
    const bytes = given.subarray(0, MOST_TEXT_BYTES + 1 - this.textLength);
    if (this.textLength + bytes.length > this.text.length) {
      const before = this.text;
      this.text = new Uint8Array(2 * (this.textLength + bytes.length));
      this.text.set(before);
    }
    this.text.set(bytes, this.textLength);
    this.textLength += bytes.length;
  }

  /** The digits to leave in the text; undefined unless what is held starts as a `dense` literal or a blob does. */
  private leadOfHeld(): string | undefined {
    const leadEnd = '0x'.length + ALIGNMENT_DIGITS;
    const head = this.held.slice(0, leadEnd).map((part) => strFromU8(part.subarray(0, leadEnd), true));
    const lead = /^0x([\dA-Fa-f]{8})/.exec(head.join(''))?.[1];
    if (lead === undefined) return undefined;
    const before = strFromU8(this.text.subarray(Math.max(0, this.textLength - LOOK_BEHIND), this.textLength), true);
    return /dense\s*<\s*"$/.test(before) ? '' : /:\s*"$/.test(before) ? lead : undefined;
  }

  private liftHeld(): boolean {
    const lead = this.heldLength < LEAST_DIGITS || this.heldLength % 2 === 1 ? undefined : this.leadOfHeld();
    if (lead === undefined) return false;
    const skip = '0x'.length + lead.length;
    const size = (this.heldLength - skip) / 2;
    const decoded = size < LIMITS.leastLiftedBytes ? undefined : decodeHex(this.held, skip, size);
    if (decoded) this.add({ lead, size, isLowerCase: decoded.isLowerCase }, decoded.data);
    return decoded !== undefined;
  }

  private add(reference: Omit<Reference, 'key'>, data: Uint8Array<ArrayBuffer>): void {
    // The reference brings its own opening quote.
    this.literals.push({ ...reference, data, at: --this.textLength });
    this.liftedBytes += reference.size;
    [this.held, this.heldLength] = [[], 0];
  }
}

/** MLIR as a string, as a file's bytes, or lifted already. */
export type ProgramText = string | Uint8Array | LiftedText;

/** Lifts a text that is in memory. It numbers the constants, since the engine has no hash function. */
export function liftText(text: ProgramText): LiftedText {
  if (typeof text === 'object' && 'source' in text) return text;
  if (typeof text === 'string' && !/"0x[\dA-Fa-f]{64}/.test(text)) return { source: text, constants: new Map() };
  const lifter = new ConstantLifter();
  lifter.push(typeof text === 'string' ? strToU8(text) : text);
  return lifter.finish(lifter.data.map((_, i) => String(i)));
}

const BYTES_A_CHUNK = 2 ** 20;

function* hexChunks(data: Uint8Array, isLowerCase: boolean): Generator<Uint8Array<ArrayBuffer>> {
  const digits = strToU8(isLowerCase ? '0123456789abcdef' : '0123456789ABCDEF');
  for (let start = 0; start < data.length; start += BYTES_A_CHUNK) {
    const bytes = data.subarray(start, start + BYTES_A_CHUNK);
    const chunk = new Uint8Array(2 * bytes.length);
    for (let i = 0; i < bytes.length; i++) {
      chunk[2 * i] = digits[bytes[i]! >> 4]!;
      chunk[2 * i + 1] = digits[bytes[i]! & 15]!;
    }
    yield chunk;
  }
}

/** The text as a file, with its constants written out again. It throws before the first chunk if one is missing. */
export function* restoreConstants({ source, constants }: LiftedText): Generator<Uint8Array<ArrayBuffer>> {
  const references = referencesIn(source);
  const missing = references.filter(({ key, size }) => constants.get(key)?.length !== size).length;
  if (missing > 0) throw new DataError(`the data of ${missing} of its ${references.length} large constants is missing`);
  let done = 0;
  for (const { lead, key, isLowerCase, start, end } of references) {
    yield strToU8(`${source.slice(done, start)}"0x${lead}`);
    yield* hexChunks(constants.get(key)!, isLowerCase);
    done = end - 1;
  }
  yield strToU8(source.slice(done));
}

/** V8's limit, which is the lowest. */
const LONGEST_STRING = 2 ** 29 - 24;

const restoredLength = (source: string): number =>
  referencesIn(source).reduce((sum, reference) => sum + lengthLifted(reference), source.length);

/** The same as one string. */
export function restoredText(lifted: LiftedText): string {
  if (lifted.constants.size === 0) return lifted.source;
  if (restoredLength(lifted.source) > LONGEST_STRING)
    throw new DataError('with its constants, the text is longer than a string can be');
  return Array.from(restoreConstants(lifted), (chunk) => strFromU8(chunk)).join('');
}
