// Finds rows of a support table by the names that people give to ops, types and features.
import type { MatrixRow } from '../../engine/api';
import { E8M0, findFloatFormat } from '../../engine/formats';

export const blockValueType = (type: string): string | undefined => /^!tosa\.block_scaled<.*:(.*)>$/.exec(type)?.[1];

const NICKNAMES: Readonly<Record<string, readonly string[]>> = {
  i1: ['bool'],
  f16: ['half'],
  bf16: ['bfloat16', 'bfloat'],
  f32: ['single'],
  f64: ['double'],
};

/** Letter case and separators tell no two names apart: `FP8-E4M3` is `fp8e4m3`. */
const plain = (name: string): string => name.toLowerCase().replace(/!?tosa\.|[-_]/g, '');

/** MLIR's name, and those of the TOSA specification, numpy and PyTorch. */
function namesOf(type: string, isScaled: boolean): string[] {
  const names = [plain(type), ...(NICKNAMES[type] ?? [])];
  if (/^i\d+$/.test(type)) return [...names, `int${type.slice(1)}`];
  const [, bits, layout, variant] = /^f(\d+)(e\d+m\d+)?(.*)$/.exec(plain(type)) ?? [];
  if (!findFloatFormat(type) || bits === undefined) return names;
  // A scale is no fp8 data.
  if (type === E8M0.name) return [...names, 'e8m0', 'ue8m0', 'fp8ue8m0', 'float8e8m0fnu'];
  const tails = layout ? [bits, bits + layout, bits + layout + variant] : [bits];
  const prefixes = ['f', 'fp', 'float', ...(isScaled && layout ? ['mxfp'] : [])];
  return [
    ...names,
    ...prefixes.flatMap((prefix) => tails.map((tail) => prefix + tail)),
    ...(isScaled && layout ? ['mxfp'] : []),
  ];
}

function wordsOf({ types, needs }: MatrixRow): string[] {
  // Before `!tosa.block_scaled`, MX data was a plain tensor beside one of scales.
  const hasScales = types.includes(E8M0.name);
  const ofType = (type: string): string[] => {
    const values = blockValueType(type);
    return values ? [plain(type), 'mx', ...namesOf(values, true)] : namesOf(type, hasScales);
  };
  return [...types.flatMap(ofType), ...(hasScales ? ['mx'] : []), ...needs.flat(2).map(({ name }) => plain(name))];
}

/** A term that is the whole name of a type or feature means just that one, so that f16 does not find bf16. */
export function searchRows(rows: readonly MatrixRow[], search: string): MatrixRow[] {
  const terms = plain(search).match(/[^\s,]+/g) ?? [];
  const indexed = rows.map((row) => ({ row, words: wordsOf(row) }));
  const known = new Set(indexed.flatMap(({ words }) => words));
  const has = ({ op }: MatrixRow, words: readonly string[], term: string): boolean =>
    plain(op).includes(term) || (known.has(term) ? words.includes(term) : words.some((word) => word.includes(term)));
  return indexed.filter(({ row, words }) => terms.every((term) => has(row, words, term))).map(({ row }) => row);
}
