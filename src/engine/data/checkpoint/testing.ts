// Writes small checkpoints, for the tests, the fuzzer and the benchmark.
import { strToU8 } from 'fflate';

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);
const word = (value: number): Uint8Array => bytesOf(Uint32Array.of(value));
const long = (value: number): Uint8Array => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Uint8Array[] => [long(strToU8(value).length), strToU8(value)];

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

type Arrays<Type> = Readonly<Record<string, readonly [type: Type, shape: readonly number[], data: ArrayBufferView]>>;

export function safetensorsOf(arrays: Arrays<string>): Uint8Array {
  let end = 0;
  const entries = Object.entries(arrays).map(([name, [dtype, shape, { byteLength }]]) => [
    name,
    { dtype, shape, data_offsets: [end, (end += byteLength)] },
  ]);
  return joined([
    ...text(JSON.stringify(Object.fromEntries(entries))),
    ...Object.values(arrays).map(([, , data]) => bytesOf(data)),
  ]);
}

const ALIGNMENT = 32;
const padded = (bytes: Uint8Array): Uint8Array => joined([bytes, new Uint8Array(-bytes.length & (ALIGNMENT - 1))]);

/** Its one piece of metadata is a list of two strings. */
export function ggufOf(arrays: Arrays<number>): Uint8Array {
  const data = Object.values(arrays).map(([, , bytes]) => padded(bytesOf(bytes)));
  let offset = 0;
  const infos = Object.entries(arrays).flatMap(([name, [type, shape]], i) => [
    ...text(name),
    word(shape.length),
    ...shape.toReversed().map(long),
    word(type),
    long((offset += data[i - 1]?.length ?? 0)),
  ]);
  const metadata = [...text('tokens'), word(9), word(8), long(2), ...text('a'), ...text('bc')];
  return joined([
    padded(joined([strToU8('GGUF'), word(3), long(data.length), long(1), ...metadata, ...infos])),
    ...data,
  ]);
}
