// The names that values are printed with.
import { resultType, valuesDefinedBy, walk } from '../../ir';
import type { Operation, Region, Value } from '../../ir';
import type { Registry } from '../../opdef';

export type Names = ReadonlyMap<Value, string>;

function constantName(op: Operation): string {
  const value = op.attributes.get('value');
  if (value?.kind !== 'integer') return 'cst';
  const type = resultType(op);
  if (type.text === 'i1') return String(value.value !== 0n);
  return type.kind === 'integer' ? `c${value.value}_${type.text}` : `c${value.value}`;
}

/** What upstream calls the op's results, if it does not just number them. */
function suggestedNames(op: Operation, ops: Registry): readonly string[] | undefined {
  const specs = ops.get(op.name)?.results;
  if (specs?.length !== op.results.length || specs.some(({ variadic }) => variadic)) return undefined;
  if (op.name === 'arith.constant') return [constantName(op)];
  if (op.name === 'tensor.cast') return ['cast'];
  return specs.length > 1 ? specs.map(({ name }) => name) : undefined;
}

interface Counters {
  value: number;
  argument: number;
  clash: number;
}

/** As mlir-opt names them. A region goes on from the counts of the one around it; in generic form, from all before it. */
export function renumber(root: Operation, ops: Registry, generic: boolean): Names {
  const names = new Map<Value, string>();
  const taken = new Set<string>();

  const nameRegion = (region: Pick<Region, 'blocks'>, outer: Counters): void => {
    const next = generic ? outer : { ...outer };
    const own: string[] = [];
    const claim = (value: Value, wanted: string): void => {
      let name = wanted;
      while (taken.has(name)) name = `${wanted}_${next.clash++}`;
      taken.add(name);
      own.push(name);
      names.set(value, `%${name}`);
    };
    region.blocks.forEach((block, position) => {
      for (const argument of block.arguments) {
        if (position === 0) claim(argument, `arg${next.argument++}`);
        else names.set(argument, `%${next.value++}`);
      }
      for (const op of block.operations.filter(({ results }) => results.length > 0)) {
        const { results } = op;
        const suggested = generic ? undefined : suggestedNames(op, ops);
        const number = suggested ? undefined : next.value++;
        results.forEach((result, i) => {
          if (suggested) claim(result, suggested[i]!);
          else names.set(result, results.length > 1 ? `%${number}#${i}` : `%${number}`);
        });
      }
    });
    const inner = region.blocks.flatMap(({ operations }) => operations.flatMap(({ regions }) => regions));
    for (const child of inner.reverse()) nameRegion(child, next);
    for (const name of own) taken.delete(name);
  };

  nameRegion(
    { blocks: [{ arguments: [], operations: [root], parent: undefined }] },
    { value: 0, argument: 0, clash: 0 },
  );
  return names;
}

/** The names as written. Values without one get a number that is not in use. */
export function writtenNames(root: Operation): Names {
  const groups: Value[][] = [];
  walk(root, (op) => groups.push(valuesDefinedBy(op)));
  const values = groups.flat();
  const taken = new Set(values.map(({ name }) => name.split('#')[0]));
  let next = 0;
  const fresh = (): string => {
    while (taken.has(`%${next}`)) next++;
    return `%${next++}`;
  };
  return new Map(values.map((value) => [value, value.name || fresh()]));
}

/** What stands before an op's `=`: `%a#0` and `%a#1` are defined together as `%a:2`. */
export function printDefinitions(names: readonly string[]): string {
  return names
    .flatMap((name, i) => {
      const [base, number] = name.split('#');
      if (number === undefined) return [name];
      return names[i + 1]?.startsWith(`${base}#`) ? [] : [`${base}:${Number(number) + 1}`];
    })
    .join(', ');
}
