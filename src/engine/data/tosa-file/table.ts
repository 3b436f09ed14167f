// A flatbuffer's tables, read by field number. The runtime trusts every offset, so each is checked here first.
import { ByteBuffer } from 'flatbuffers';
import { LIMITS } from '../../ir';
import { DataError } from '../source';

const WORD = 4;

export const damaged = (cause: string): DataError => new DataError(`the .tosa file is damaged: ${cause}`);

/** Tables may share their parts, so a small file can describe an endless program. This counts what is made of it. */
export class TextBudget {
  private left: number = LIMITS.sourceLength;

  spend(characters: number): void {
    this.left -= characters;
    if (this.left < 0) throw new DataError(`as MLIR, it is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`);
  }
}

/** A field that is absent reads as zero, or as empty. */
export class Table {
  private constructor(
    private readonly buffer: ByteBuffer,
    private readonly position: number,
    private readonly budget: TextBudget,
  ) {
    this.require(position, WORD);
    const fields = position - buffer.readInt32(position);
    this.require(fields, WORD);
    this.require(fields, buffer.readInt16(fields));
  }

  static rootOf(file: Uint8Array, identifier: string): Table {
    const buffer = new ByteBuffer(file);
    if (!buffer.__has_identifier(identifier)) throw damaged(`it does not start with the mark ${identifier}`);
    return new Table(buffer, buffer.__indirect(0), new TextBudget());
  }

  int32(field: number, fallback = 0): number {
    const at = this.find(field, WORD);
    return at === undefined ? fallback : this.buffer.readInt32(at);
  }

  uint8(field: number): number {
    const at = this.find(field, 1);
    return at === undefined ? 0 : this.buffer.readUint8(at);
  }

  uint64(field: number): bigint {
    const at = this.find(field, 2 * WORD);
    return at === undefined ? 0n : this.buffer.readUint64(at);
  }

  table(field: number): Table | undefined {
    const at = this.find(field, WORD);
    return at === undefined ? undefined : this.tableAt(at);
  }

  string(field: number): string {
    const at = this.find(field, WORD);
    return at === undefined ? '' : this.stringAt(at);
  }

  bytes(field: number): Uint8Array {
    const at = this.find(field, WORD);
    return at === undefined ? new Uint8Array() : this.fileRange(...this.vectorAt(at, 1));
  }

  /** Bytes as a string of the IR, which holds one beyond ASCII as a lone surrogate. */
  byteString(field: number): string {
    const bytes = this.bytes(field);
    this.budget.spend('\\FF'.length * bytes.length);
    return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte)).join('');
  }

  int32s(field: number): number[] {
    return this.list(field, (at) => this.buffer.readInt32(at));
  }

  strings(field: number): string[] {
    return this.list(field, (at) => this.stringAt(at));
  }

  tables(field: number): Table[] {
    return this.list(field, (at) => this.tableAt(at));
  }

  fileRange(start: number, length: number): Uint8Array {
    this.require(start, length);
    return this.buffer.bytes().subarray(start, start + length);
  }

  private require(start: number, length: number): void {
    const size = this.buffer.capacity();
    if (start < 0 || length < 0 || start + length > size)
      throw damaged(`it points outside its ${size} bytes, so it may have been cut short`);
  }

  private find(field: number, size: number): number | undefined {
    // Two entries of 16 bits come before those of the fields.
    const offset = this.buffer.__offset(this.position, 2 * (field + 2));
    if (offset === 0) return undefined;
    this.require(this.position + offset, size);
    return this.position + offset;
  }

  private vectorAt(at: number, itemSize: number): [start: number, length: number] {
    const [start, length] = [this.buffer.__vector(at), this.buffer.__vector_len(at)];
    this.require(start - WORD, WORD);
    this.require(start, length * itemSize);
    return [start, length];
  }

  private list<Item>(field: number, read: (at: number) => Item): Item[] {
    const at = this.find(field, WORD);
    const [start, length] = at === undefined ? [0, 0] : this.vectorAt(at, WORD);
    this.budget.spend(length * WORD);
    return Array.from({ length }, (_, i) => read(start + i * WORD));
  }

  private tableAt(at: number): Table {
    this.budget.spend(4 * WORD);
    return new Table(this.buffer, this.buffer.__indirect(at), this.budget);
  }

  private stringAt(at: number): string {
    this.budget.spend(this.vectorAt(at, 1)[1]);
    return this.buffer.__string(at) as string;
  }
}
