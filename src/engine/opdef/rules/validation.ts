export interface ValidationRules {
  /** The TOSA extensions that a target may name. */
  readonly extensions: readonly string[];
  /** What messages call the version 1.1.draft. */
  readonly draftVersionName: string;
  /** An extension without its profile is an error in the target itself, not in each op that uses it. */
  readonly targetChecksProfiles: boolean;
  /** `-tosa-attach-target` itself refuses a target that contradicts itself. */
  readonly attachChecksTarget: boolean;
  /** An op that the target lacks gets one message with every way to support it, not only the first thing missing. */
  readonly listsAlternatives: boolean;
  /** Ops that declare fewer extensions than their support rows use, so that strict validation refuses those rows. */
  readonly declaredExtensions: Readonly<Record<string, readonly string[]>>;
  /** A failed level check gives the limit's value and the op's. */
  readonly levelErrorsShowValues: boolean;
  /** What bounds the length of a `!tosa.shape`: MAX_RANK does so wherever ranks are checked, MAX_SHAPE_LEN in shape ops. */
  readonly shapeLengthLimit: 'MAX_RANK' | 'MAX_SHAPE_LEN';
  /** A variable's element type must be legal, as an operand's must. */
  readonly checksVariableElementType: boolean;
  /** What is asked of function signatures. Only `full` can be turned off by an option. */
  readonly signatureCheck: 'none' | 'no-shapes' | 'full';
  /** An op reports only its first failure, not one for each kind of check. */
  readonly firstFailureOnly: boolean;
  /** The specification's ERROR_IF rules are checked only with `strict-op-spec-alignment`. */
  readonly errorIfNeedsStrict: boolean;
}
