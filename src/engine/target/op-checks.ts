// The checks that rest on an op's own definition. Each is independent of the others.
import { childOps, constantOf, dialectOf } from '../ir';
import type { Operation } from '../ir';
import { failuresOf, firstFinding, specAt } from '../opdef';
import type { Finding, OpDefinition, Release, TargetContext } from '../opdef';
import { levelFault } from './levels';

export interface DefinedOp {
  readonly op: Operation;
  readonly definition: OpDefinition;
}

/** The TOSA ops that validation looks at, in its order: an op comes after those that it holds. */
export function tosaOpsOf(root: Operation, release: Release, found: DefinedOp[] = []): DefinedOp[] {
  for (const child of childOps(root)) tosaOpsOf(child, release, found);
  const definition = release.ops.get(root.name);
  if (definition && !root.damaged && dialectOf(root.name) === 'tosa') found.push({ op: root, definition });
  return found;
}

export type OpCheck = (op: Operation, definition: OpDefinition, context: TargetContext) => Finding;

const withHelp =
  (check: OpCheck, help: string): OpCheck =>
  (...given) => {
    const finding = check(...given);
    return finding && failuresOf(finding).map((failure) => ({ ...failure, help: failure.help ?? help }));
  };

export const versionCheck = withHelp(
  (op, { target }, context) => target?.version?.(op, context),
  "Set the target's version to 1.1.draft, or use the op's 1.0 form.",
);

export const constantsCheck: OpCheck = (op, { operands: specs, target: needs }, { target }) => {
  if (!needs?.constantOperands || target.extensions.includes('dynamic')) return undefined;
  return firstFinding(op.operands, (value, position) => {
    const name = specAt(specs, op.operands.length, position)?.name ?? '';
    if (!needs.constantOperands?.includes(name) || constantOf(value) || value.definingOp?.damaged) return undefined;
    return {
      message: `expected compile time resolvable constant, but got variable value for operand #${position}`,
      help: `Define ${name} (${value.name}) with tosa.const, or enable the extension dynamic in the target.`,
    };
  });
};

export const levelCheck = withHelp(levelFault, "Stay within the level's limits, or set the target's level to none.");

export const attributesCheck = withHelp(
  (op, { target }, context) => target?.attributes?.(op, context),
  'Change the op, or give the target the extension or version that is named.',
);

export const errorIfCheck = withHelp(
  (op, { target }, context) =>
    context.options.strict || !context.rules.errorIfNeedsStrict ? target?.errorIf?.(op, context) : undefined,
  'The TOSA specification forbids this on every target, so the op itself must change.',
);
