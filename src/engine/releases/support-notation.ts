// The notation in which releases write their support tables.
import { E2M1, E2M3, E3M2, E4M3FN, E5M2 } from '../formats';
import { MXINT8_TYPE, blockScaledType, floatType } from '../ir';
import { TOSA_EXTENSIONS } from '../opdef';
import type { Need, OpSupport, SupportRow, SupportTable } from '../opdef';

const BLOCK_SCALED_EXTENSIONS = new Map([
  [blockScaledType(floatType(E4M3FN)).text, 'mx_fp8e4m3'],
  [blockScaledType(floatType(E5M2)).text, 'mx_fp8e5m2'],
  [blockScaledType(floatType(E3M2)).text, 'mx_fp6e3m2'],
  [blockScaledType(floatType(E2M3)).text, 'mx_fp6e2m3'],
  [blockScaledType(floatType(E2M1)).text, 'mx_fp4e2m1'],
  [blockScaledType(MXINT8_TYPE).text, 'mx_int8'],
]);

// A type set is its members with spaces between. Their order is the order of the rows.
export const INT = 'i8 i16 i32';
export const FP = 'f16 f32';
export const FP8 = 'f8E4M3FN f8E5M2';
export const FP4_FP6 = 'f4E2M1FN f6E2M3FN f6E3M2FN';
/** What the data tensor of a data and scale pair may hold. */
export const MX_DATA = `${FP4_FP6} ${FP8} !tosa.mxint8`;
export const BLOCK_SCALED = [...BLOCK_SCALED_EXTENSIONS.keys()].join(' ');

export const EITHER_PROFILE = 'pro_int|pro_fp';

export const members = (set: string): string[] => set.split(' ');

const TYPE_EXTENSIONS = new Map<string, readonly string[]>([
  ['i4', ['int4']],
  ['i48', ['int16']],
  ['i64', ['int64']],
  ['bf16', ['bf16']],
  ['f8E4M3FN', ['fp8e4m3']],
  ['f8E5M2', ['fp8e5m2']],
  ...members(`${FP4_FP6} f8E8M0FNU !tosa.mxint8`).map((type) => [type, ['mxfp']] as const),
  ...[...BLOCK_SCALED_EXTENSIONS].map(([type, extension]) => [type, ['mx_common', extension]] as const),
]);

/** `a|b` is any one of the names, and `a+b` all of them. */
export function always(text: string): Need {
  const names = text.split(/[|+]/);
  return { kind: TOSA_EXTENSIONS.has(names[0]!) ? 'extension' : 'profile', names, all: text.includes('+') };
}

function impliedNeed(types: readonly string[], extra: readonly string[]): string {
  const extensions = new Set([...types.flatMap((type) => TYPE_EXTENSIONS.get(type) ?? []), ...extra]);
  if (extensions.size > 0) return [...extensions].sort().join('+');
  if (types.every((type) => type === 'i1')) return EITHER_PROFILE;
  return types.some((type) => members(FP).includes(type)) ? 'pro_fp' : 'pro_int';
}

/**
 * One row for each member of `set`, which takes the place of every `T` in the pattern. A row needs the extensions of
 * its types, or else their profile, unless `needs` says otherwise; `+name` adds an extension to those of the types.
 */
export function rows(pattern: string, set = '', needs = ''): SupportRow[] {
  return members(set).map((member) => {
    const types = members(pattern).map((word) => (word === 'T' ? member : word));
    const [stated, ...extra] = needs.split('+');
    const need = always(stated ? needs : impliedNeed(types, extra));
    const isDraft = need.names.some((name) => TOSA_EXTENSIONS.get(name)?.version === '1.1.draft');
    return { ...need, types, version: isDraft ? '1.1.draft' : '1.0' };
  });
}

/** Rows that came with the 1.1 draft although their profile or extension is older. */
export const draft = (...lists: SupportRow[][]): SupportRow[] =>
  lists.flat().map((row) => ({ ...row, version: '1.1.draft' }));

/** Stands for all that the neighbouring release says of the op. */
export const INHERITED = Symbol('inherited');

type Entry = readonly SupportRow[] | Need | typeof INHERITED;

/** Each key is one or more TOSA op names, with spaces between. */
export type SupportEntries = Readonly<Record<string, readonly Entry[]>>;

const isRow = (need: Need): need is SupportRow => 'types' in need;

/** Upstream keeps rows with the same need together, those of profiles first. */
function inUpstreamOrder(written: readonly SupportRow[]): SupportRow[] {
  const groups = new Map<string, SupportRow[]>();
  for (const row of written) groups.set(row.names.join(), [...(groups.get(row.names.join()) ?? []), row]);
  const grouped = [...groups.values()].flat();
  return ['profile', 'extension'].flatMap((kind) => grouped.filter((row) => row.kind === kind));
}

function opSupport(entries: readonly Entry[], inherited: OpSupport = { rows: [], always: [] }): OpSupport {
  const needs = entries.flatMap<Need>((entry) =>
    entry === INHERITED ? [...inherited.always, ...inherited.rows] : entry,
  );
  return { rows: inUpstreamOrder(needs.filter(isRow)), always: needs.filter((need) => !isRow(need)) };
}

export function supportTable(entries: SupportEntries, neighbour: SupportTable = new Map()): SupportTable {
  const table = new Map(neighbour);
  for (const [names, opEntries] of Object.entries(entries)) {
    for (const name of members(names)) table.set(`tosa.${name}`, opSupport(opEntries, neighbour.get(`tosa.${name}`)));
  }
  return table;
}
