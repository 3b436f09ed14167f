// What `-tosa-validate` is given, and what an op tells it.
import type { Operation, Type } from '../ir';
import type { Finding } from './check';
import type { Rules } from './rules';

export const TOSA_VERSIONS = ['1.0', '1.1.draft'] as const;
export type TosaVersion = (typeof TOSA_VERSIONS)[number];

export const TOSA_LEVELS = ['8k', 'none'] as const;
export type TosaLevel = (typeof TOSA_LEVELS)[number];

export interface Target {
  readonly version: TosaVersion;
  readonly level: TosaLevel;
  readonly profiles: readonly string[];
  readonly extensions: readonly string[];
}

export interface ValidationOptions {
  /** `strict-op-spec-alignment` */
  readonly strict: boolean;
  /** `allow-invalid-op-datatype-combinations` */
  readonly allowInvalidTypes: boolean;
  /** `validate-function-signature`, in the releases that check signatures. */
  readonly checkSignatures: boolean;
}

export type LevelLimit =
  | 'MAX_RANK'
  | 'MAX_KERNEL'
  | 'MAX_STRIDE'
  | 'MAX_SCALE'
  | 'MAX_LOG2_SIZE'
  | 'MAX_NESTING'
  | 'MAX_TENSOR_LIST_SIZE'
  | 'MAX_SHAPE_LEN';

export interface TargetContext {
  readonly rules: Rules;
  readonly target: Target;
  readonly options: ValidationOptions;
  readonly limits: Readonly<Record<LevelLimit, number>>;
  /** `failed level check: <subject> <= <limit>`, in the release's words, if the value is past the limit. A list's subject is its name. */
  atMost(subject: string, value: number, limit: LevelLimit): Finding;
  /** The rank check of one type, whose subject is such as `operand` or `result`. */
  rankAtMost(subject: string, type: Type, highest: number): Finding;
  /** The length check of a `!tosa.shape`; any other type passes. */
  shapeLengthFits(type: Type): Finding;
  /** The static shape and byte size check of one type. */
  sizeFits(subject: string, type: Type): Finding;
}

export type TargetCheck = (op: Operation, context: TargetContext) => Finding;

export interface TargetNeeds {
  /** The element types that are looked up in the release's support table. Absent if upstream looks up none. */
  readonly typeKey?: (op: Operation, rules: Rules) => readonly Type[];
  /** Forms of the op that need a version. Checked only when strict, right after its profile and extension. */
  readonly version?: TargetCheck;
  /** The operands that must be constants unless the target has the dynamic extension. */
  readonly constantOperands?: readonly string[];
  /** Replaces `ranksThenSizes`; `false` for no check. */
  readonly ranksAndSizes?: TargetCheck | false;
  /** The op's own level limits. */
  readonly level?: TargetCheck;
  /** Attribute values that need an extension or a version. */
  readonly attributes?: TargetCheck;
  /** The specification's ERROR_IF rules that the verifier leaves to validation. */
  readonly errorIf?: TargetCheck;
}
