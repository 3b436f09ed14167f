// Converting by looking up. Codes that must convert alike share a key, and one code of each key is converted in full.
import { F32 } from '../formats';
import type { Format } from '../formats';
import { allocateCodes } from '../ir';
import type { Codes } from '../ir';
import { TensorBuilder } from './builder';
import { convertEach } from './convert-each';
import type { Conversion } from './convert-each';
import { undefinedReason } from './tensor';
import type { Tensor } from './tensor';

type NarrowCodes = Exclude<Codes, BigUint64Array>;

const UNDEFINED = 1 << 16;
const MOST_KEY_BITS = 18;
/** Below this many elements for each entry, a table costs more than it saves. */
const LEAST_USES_PER_ENTRY = 2;

/** How many of a code's low bits matter only by whether any is set. Undefined where no table can do the conversion. */
function spareBitsOf(from: Format, to: Format): number | undefined {
  if (to.bits > 32) return undefined;
  if (from.bits <= 16) return 0;
  if (from !== F32 || (to.kind === 'float' && to.minNormal < F32.minNormal / 2)) return undefined;
  // After the bits that the result keeps comes one that tells a half. E8M0's lowest binade takes one more.
  const kept = to.kind === 'float' ? to.mantissaBits + Number(to.minNormal < F32.minNormal) : to.bits - 1;
  const spare = F32.mantissaBits - kept - 2;
  return F32.bits - spare <= MOST_KEY_BITS ? spare : undefined;
}

/** The code's high bits, of which the last is also set if any spare bit is. */
export const keyOf = (code: number, spare: number, mask: number): number => (code | ((code & mask) + mask)) >>> spare;

export interface ConversionTable {
  readonly spare: number;
  /** By key. */
  readonly results: Tensor;
  /** The results' codes, with `UNDEFINED` set in those that are. Storing one drops that bit. */
  readonly entries: Int32Array;
}

function makeTable(from: Format, conversion: Conversion, spare: number): ConversionTable | undefined {
  const size = 1 << (from.bits - spare);
  const codes = allocateCodes(from, size);
  for (let key = 0; key < size; key++) codes[key] = key << spare;
  const samples = { element: conversion.element, shape: [size], format: from, codes };
  const results = convertEach(new TensorBuilder(() => {}), samples, conversion);
  const marks = results.undefinedElements?.marks;
  const entries = new Int32Array(results.codes as NarrowCodes);
  if (!marks) return { spare, results, entries };
  if (conversion.format.bits > 16) return undefined;
  return { spare, results, entries: entries.map((code, key) => (marks[key] ? code | UNDEFINED : code)) };
}

/** Every edit runs the same casts again. */
const tables = new Map<string, ConversionTable | undefined>();

/** A table, if there can be one and it is worth making for `count` elements. */
export function conversionTable(from: Format, conversion: Conversion, count: number): ConversionTable | undefined {
  const { format: to, policy, signed } = conversion;
  const spare = spareBitsOf(from, to);
  if (spare === undefined || count < LEAST_USES_PER_ENTRY << (from.bits - spare)) return undefined;
  const key = [from.name, to.name, policy.mode, policy.saturate, signed].join();
  if (!tables.has(key)) tables.set(key, makeTable(from, conversion, spare));
  return tables.get(key);
}

/** Gives the bits that were set in any of the entries. */
function copyEntries(input: NarrowCodes, output: NarrowCodes, { spare, entries }: ConversionTable): number {
  const mask = (1 << spare) - 1;
  let met = 0;
  for (let i = 0, count = input.length; i < count; i++) {
    const entry = entries[keyOf(input[i]!, spare, mask)]!;
    output[i] = entry;
    met |= entry;
  }
  return met;
}

/** `copyEntries` for the commonest case, f32 into bytes, four to a little-endian store. */
function copyBytes(input: Int32Array, output: Int32Array, { spare, entries }: ConversionTable): number {
  const mask = (1 << spare) - 1;
  let met = 0;
  for (let word = 0, count = output.length; word < count; word++) {
    const i = word << 2;
    const low = entries[keyOf(input[i]!, spare, mask)]! | (entries[keyOf(input[i | 1]!, spare, mask)]! << 8);
    const high = entries[keyOf(input[i | 2]!, spare, mask)]! | (entries[keyOf(input[i | 3]!, spare, mask)]! << 8);
    output[word] = (low & 0xffff) | (high << 16);
    met |= low | high;
  }
  return met | (met >> 8);
}

const wordsOf = ({ buffer, byteOffset }: Codes, count: number): Int32Array => new Int32Array(buffer, byteOffset, count);

/** Converts `input` into the tensor being built, from its element `first` on. */
export function lookUp(
  table: ConversionTable,
  input: Codes,
  builder: TensorBuilder,
  codes: Codes,
  first: number,
): void {
  const { spare, results } = table;
  const output = codes.subarray(first);
  const fillsWords = input instanceof Uint32Array && output instanceof Uint8Array && (first | input.length) % 4 === 0;
  const met = fillsWords
    ? copyBytes(wordsOf(input, input.length), wordsOf(output, input.length / 4), table)
    : copyEntries(input as NarrowCodes, output as NarrowCodes, table);
  if (!results.undefinedElements || !(met & UNDEFINED)) return;
  (input as NarrowCodes).forEach((code, i) => {
    const reason = undefinedReason(results, keyOf(code, spare, (1 << spare) - 1));
    builder.index = first + i;
    if (reason !== undefined) builder.markUndefined(reason);
  });
}

/** What `convertEach` gives, or undefined where a table does not help. */
export function convertByTable(builder: TensorBuilder, source: Tensor, conversion: Conversion): Tensor | undefined {
  const table = source.scales ? undefined : conversionTable(source.format, conversion, source.codes.length);
  if (!table) return undefined;
  const layout = { element: conversion.element, shape: source.shape };
  return builder.buildAtOnce(layout, conversion.format, (codes) => lookUp(table, source.codes, builder, codes, 0));
}
