import type { EnumAttribute } from '../../ir';
import type { EnumSpec, Registry } from '../../opdef';
import { unquote } from '../strings';
import type { Advice, Cursor } from './cursor';

/** The error that upstream's generated parsers add to that of a parameter. */
export const parameterFailure = (owner: string, parameter: string, cppType: string): string =>
  `failed to parse ${owner} parameter '${parameter}' which is to be a \`${cppType}\``;

/** Help for a wrong keyword at the cursor, with an edit if only its letter case is wrong. */
export function caseAdvice({ text, span }: Cursor, cases: readonly string[]): Advice {
  const meant = cases.find((candidate) => candidate.toLowerCase() === text.toLowerCase());
  return {
    help: `The choices are ${cases.join(', ')}.`,
    remedies: meant ? [{ kind: 'edit', title: `Write ${meant}`, edits: [{ span, text: meant }] }] : [],
  };
}

export function parseEnumCase(cursor: Cursor, cppName: string, cases: readonly string[], span = cursor.span): string {
  const isString = cursor.kind === 'string-literal';
  if (cursor.kind !== 'bare-id' && !isString) cursor.refuse('expected valid keyword or string');
  const name = isString ? unquote(cursor.text) : cursor.text;
  if (!cases.includes(name)) {
    const { remedies } = caseAdvice(cursor, cases);
    cursor.next();
    cursor.refuse(`expected ${cppName} to be one of: ${cases.join(', ')}`, span, { remedies });
  }
  cursor.next();
  return name;
}

/** Flags are held as upstream prints them: by the name of the group that they make up, else in the order of their cases. */
function normalizeFlags(given: readonly string[], cases: readonly string[], groups: EnumSpec['groups'] = {}): string[] {
  const set = new Set(given.flatMap((name) => groups[name] ?? [name]));
  const group = Object.keys(groups).find(
    (name) => groups[name]!.length === set.size && groups[name]!.every((flag) => set.has(flag)),
  );
  return group === undefined ? cases.filter((name) => set.has(name)) : [group];
}

/** Reads `<CASE>` or `<flag, flag>`. */
export function parseEnumBody(cursor: Cursor, spec: EnumSpec): EnumAttribute {
  const cases = spec.cases(cursor.rules);
  if (spec.isBare)
    return { kind: 'enum', name: spec.name, cases: [parseEnumCase(cursor, spec.cppName, cases)], isBare: true };
  cursor.expect('<');
  const { span } = cursor;
  const parseCase = (): string => parseEnumCase(cursor, spec.cppName, cases, span);
  const given = cursor.failingAlso(cursor.prefix + parameterFailure(spec.attributeName, 'value', spec.cppName), () =>
    spec.groups ? normalizeFlags(cursor.separated(parseCase), cases, spec.groups) : [parseCase()],
  );
  cursor.expect('>');
  return { kind: 'enum', name: spec.name, cases: given };
}

const enumsByRegistry = new WeakMap<Registry, ReadonlyMap<string, EnumSpec>>();

/** The enum attributes that exist are those that some op uses. */
export function findEnum(ops: Registry, name: string): EnumSpec | undefined {
  if (!enumsByRegistry.has(ops)) {
    const shorts = [...ops.values()].flatMap(({ attributes }) =>
      attributes.map(({ kind }) => (kind.items ?? kind).short),
    );
    const specs = shorts.flatMap((short) => (short.form === 'enum' ? [short.spec] : []));
    enumsByRegistry.set(ops, new Map(specs.map((spec) => [spec.name, spec])));
  }
  return enumsByRegistry.get(ops)!.get(name);
}
