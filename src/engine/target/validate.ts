import { dialectOf, signatureOf, walk } from '../ir';
import type { Diagnostic, Operation } from '../ir';
import { diagnosticsOf, failuresOf, firstFinding } from '../opdef';
import type { Finding, Release, Target, TargetContext, ValidationOptions } from '../opdef';
import { elementTypeFault } from './element-types';
import { DEFAULT_TARGET, targetFault, targetOfModule } from './environment';
import { targetContext } from './levels';
import { attributesCheck, constantsCheck, errorIfCheck, levelCheck, tosaOpsOf, versionCheck } from './op-checks';
import type { DefinedOp, OpCheck } from './op-checks';
import { functionsOf, signatureFault } from './signatures';
import { lookUp, supportFault, unknownCombination } from './type-support';
import { variableCheck } from './variables';

/** Upstream's pass does nothing unless something has loaded the dialect. */
function mentionsTosa(module: Operation): boolean {
  let found = false;
  walk(module, (op) => {
    found ||= dialectOf(op.name) === 'tosa' || Boolean(signatureOf(op)?.text.includes('!tosa.'));
  });
  return found;
}

function typeFault({ op, definition }: DefinedOp, release: Release, context: TargetContext): Finding {
  const illegal = elementTypeFault(op, context);
  if (illegal) return illegal;
  const { target, options, rules } = context;
  const lookup = lookUp(op, definition, release);
  return (
    (options.strict ? (supportFault(lookup, target, rules) ?? versionCheck(op, definition, context)) : undefined) ??
    (options.allowInvalidTypes ? undefined : unknownCombination(lookup))
  );
}

function opErrors(module: Operation, release: Release, context: TargetContext): Diagnostic[] {
  const checks: OpCheck[] = [constantsCheck, levelCheck, attributesCheck, variableCheck(), errorIfCheck];
  const otherFaults = ({ op, definition }: DefinedOp): Finding =>
    release.rules.firstFailureOnly
      ? firstFinding(checks, (check) => check(op, definition, context))
      : checks.flatMap((check) => failuresOf(check(op, definition, context)));
  return tosaOpsOf(module, release).flatMap((found) =>
    diagnosticsOf(found.op, typeFault(found, release, context) ?? otherFaults(found), 'validate'),
  );
}

/** The errors of `[-tosa-attach-target] -tosa-validate` for a module that has been verified. */
export function validateModule(
  module: Operation,
  release: Release,
  attached: Target | undefined,
  options: ValidationOptions,
): Diagnostic[] {
  const stated = attached ?? targetOfModule(module);
  if (!stated && !mentionsTosa(module)) return [];
  const context = targetContext(release.rules, stated ?? DEFAULT_TARGET, options);
  const inTarget = targetFault(context.target, release.rules);
  if (inTarget) return diagnosticsOf(module, inTarget, 'validate');
  for (const func of functionsOf(module)) {
    const fault = signatureFault(func, context);
    if (fault) return diagnosticsOf(func, fault, 'validate');
  }
  return opErrors(module, release, context);
}
