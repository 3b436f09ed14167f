import type { ReleaseId, Target, ValidationOptions } from '../../opdef';
import { RELEASES } from '../../releases';
import { contradictionIn, printTargetFlags, validationFlags, withinRelease } from '../../target';

interface TargetDescription {
  /** For mlir-opt, quoted for a shell. */
  readonly flags: string;
  /** The validation options that the release has. */
  readonly optionKeys: readonly (keyof ValidationOptions)[];
  /** How to mend a target that contradicts itself. */
  readonly contradiction: string | undefined;
}

export function describeTarget(id: ReleaseId, target: Target, options: ValidationOptions): TargetDescription {
  const release = RELEASES[id];
  return {
    flags: printTargetFlags(target, options, release),
    optionKeys: [...validationFlags(release.rules).values()],
    contradiction: contradictionIn(withinRelease(target, release), release),
  };
}
