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

const releases = [deriveRelease(llvm22, OCTOBER_2025), llvm22, july2026, deriveRelease(july2026, NOVEMBER_2026)];

function withAbsentOps(release: Release): Release {
  const absent = [...ALL_OPS.keys()].filter((name) => !release.ops.has(name));
  const releasesWith = (name: string): ReleaseId[] => releases.filter(({ ops }) => ops.has(name)).map(({ id }) => id);
  return { ...release, absentOps: new Map(absent.map((name) => [name, releasesWith(name)])) };
}

export const RELEASES = Object.fromEntries(releases.map((release) => [release.id, withAbsentOps(release)])) as Readonly<
  Record<ReleaseId, Release>
>;
