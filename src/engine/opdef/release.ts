import type { OpDefinition } from './definition';
import type { ArithRules } from './rules/arith';
import type { CoreRules } from './rules/core';
import type { ElementwiseRules } from './rules/elementwise';
import type { LayoutRules } from './rules/layout';
import type { LinearRules } from './rules/linear';
import type { ValidationRules } from './rules/validation';
import type { SupportTable } from './support';

export type { ArithRules, CoreRules, ElementwiseRules, LayoutRules, LinearRules, ValidationRules };

/** Every way in which releases differ, named for the behaviour or the message. Engine code asks these, never a release's id. */
export type Rules = CoreRules & ArithRules & ElementwiseRules & LinearRules & LayoutRules & ValidationRules;

export type Registry = ReadonlyMap<string, OpDefinition>;

export const RELEASE_IDS = ['llvm-2025-10', 'llvm-22', 'llvm-2026-07', 'llvm-2026-11'] as const;
export type ReleaseId = (typeof RELEASE_IDS)[number];
export const DEFAULT_RELEASE: ReleaseId = 'llvm-2026-07';

export interface Release {
  readonly id: ReleaseId;
  readonly title: string;
  readonly summary: string;
  readonly ops: Registry;
  readonly rules: Rules;
  readonly support: SupportTable;
}

/** What one area of a release changes from the release before. */
export interface ReleaseChanges<AreaRules> {
  readonly addedOps?: readonly string[];
  readonly rules: Partial<AreaRules>;
}
