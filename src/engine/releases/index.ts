import { ALL_OPS } from '../dialects';
import type { Release, ReleaseId } from '../opdef';
import { deriveRelease } from './derive';
import { OCTOBER_2025 } from './llvm-2025-10';
import { JULY_2026 } from './llvm-2026-07';
import { NOVEMBER_2026 } from './llvm-2026-11';
import { LLVM_22 } from './llvm-22';

const laterOps = new Set([JULY_2026, NOVEMBER_2026].flatMap(({ addedOps }) => addedOps));
const llvm22: Release = { ...LLVM_22, ops: new Map([...ALL_OPS].filter(([name]) => !laterOps.has(name))) };
const july2026 = deriveRelease(llvm22, JULY_2026);

export const RELEASES: Readonly<Record<ReleaseId, Release>> = {
  'llvm-2025-10': deriveRelease(llvm22, OCTOBER_2025),
  'llvm-22': llvm22,
  'llvm-2026-07': july2026,
  'llvm-2026-11': deriveRelease(july2026, NOVEMBER_2026),
};
