// The checks that follow from an op's declared operands, results, attributes and regions.
import { quoted } from '../ir';
import type { Operation, Value } from '../ir';
import { attributesIn, firstFinding, groupingFault, isOptional, segmentsOf, specAt } from '../opdef';
import type { Finding, OpDefinition, Rules, ValueSpec } from '../opdef';

type Side = 'operand' | 'result';

function checkCount(
  noun: Side | 'region',
  specs: readonly { variadic?: true; name: string }[],
  found: number,
): Finding {
  const variadic = specs.some((spec) => spec.variadic);
  const wanted = variadic ? specs.filter((spec) => !spec.variadic).length : specs.length;
  if (variadic ? found >= wanted : found === wanted) return undefined;
  const help = specs.length > 0 ? `Its ${noun}s are: ${specs.map((spec) => spec.name).join(', ')}.` : undefined;
  if (!variadic && wanted === 0) return { message: `requires zero ${noun}s`, help };
  if (!variadic && wanted === 1)
    return { message: noun === 'operand' ? 'requires a single operand' : `requires one ${noun}`, help };
  return {
    message: `expected ${wanted}${variadic ? ' or more' : ''} ${noun}s${noun === 'operand' ? `, but found ${found}` : ''}`,
    help,
  };
}

function checkAttributes(op: Operation, definition: OpDefinition, rules: Rules): Finding {
  if (definition.attributes.length === 0) return undefined;
  const specs = attributesIn(definition, rules);
  // Upstream looks for missing attributes in alphabetical order, and checks the present ones in declared order.
  const [missing] = specs
    .filter((spec) => !isOptional(spec) && !op.attributes.has(spec.name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (missing)
    return {
      message: `requires attribute '${missing.name}'`,
      help: `Give ${missing.name}: ${missing.kind.summary(rules)}.`,
    };
  return firstFinding(specs, ({ name, kind }) => {
    const given = op.attributes.get(name);
    return given && !kind.accepts(given, rules)
      ? `attribute '${name}' failed to satisfy constraint: ${kind.summary(rules)}`
      : undefined;
  });
}

function checkTypes(
  side: Side,
  specs: readonly ValueSpec[],
  values: readonly Value[],
  rules: Rules,
  segments?: readonly number[],
): Finding {
  return firstFinding(values, ({ type }, position) => {
    const spec = specAt(specs, values.length, position, segments)!;
    if (spec.type.accepts(type, rules)) return undefined;
    const { reason, help } = spec.type.explain?.(type, rules) ?? {};
    const wanted = `${spec.variadic ? 'variadic of ' : ''}${spec.type.summary(rules)}${reason ? `: ${reason}` : ''}`;
    return {
      message: `${side} #${position} must be ${wanted}, but got ${quoted(type)}`,
      help: help ?? `That ${side} is '${spec.name}'.`,
    };
  });
}

function checkRegions(op: Operation, { regions }: OpDefinition): Finding {
  return firstFinding(regions, ({ name, singleBlock }, position) => {
    const length = op.regions[position]?.blocks.length ?? 0;
    if (!singleBlock || length === 1) return undefined;
    return length > 1
      ? `expects region #${position} to have 0 or 1 blocks`
      : `region #${position} ('${name}') failed to verify constraint: region with 1 blocks`;
  });
}

/** All that upstream checks of an op before it looks inside its regions. Each step trusts the ones before. */
export function checkOp(op: Operation, definition: OpDefinition, rules: Rules): Finding {
  const isMisplaced = definition.terminator && op.parent?.operations.at(-1) !== op;
  return (
    checkCount('region', definition.regions, op.regions.length) ??
    checkCount('result', definition.results, op.results.length) ??
    (op.successors && `requires 0 successors but found ${op.successors.length}`) ??
    checkCount('operand', definition.operands, op.operands.length) ??
    checkAttributes(op, definition, rules) ??
    (definition.syntax.kind === 'hooks' ? groupingFault(op, definition.operands) : undefined) ??
    checkTypes('operand', definition.operands, op.operands, rules, segmentsOf(op)) ??
    checkTypes('result', definition.results, op.results, rules) ??
    checkRegions(op, definition) ??
    (isMisplaced ? 'must be the last operation in the parent block' : undefined) ??
    firstFinding(definition.checks, (check) => check(op, rules))
  );
}

/** For an op that has no regions. */
export const isValidOp = (op: Operation, definition: OpDefinition, rules: Rules): boolean =>
  (checkOp(op, definition, rules) ?? firstFinding(definition.checksAfterRegions, (check) => check(op, rules))) ===
  undefined;
