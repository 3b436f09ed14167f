import type { OpDefinition } from './definition';
import type { Rules } from './rules';
import type { SupportTable } from './support';

export type Registry = ReadonlyMap<string, OpDefinition>;

export const RELEASE_IDS = ['llvm-2025-10', 'llvm-22', 'llvm-2026-07', 'llvm-2026-11'] as const;
export type ReleaseId = (typeof RELEASE_IDS)[number];
export const DEFAULT_RELEASE: ReleaseId = 'llvm-2026-07';

export interface Release {
  readonly id: ReleaseId;
  readonly title: string;
  readonly summary: string;
  readonly ops: Registry;
  /** For each op that only other releases have, those releases. */
  readonly absentOps?: ReadonlyMap<string, readonly ReleaseId[]>;
  readonly rules: Rules;
  readonly support: SupportTable;
}
