import type { ReleaseDifference } from '../derive';

export const OCTOBER_2025: ReleaseDifference = {
  id: 'llvm-2025-10',
  title: 'main, October 2025',
  summary: 'LLVM 22, plus the plain casts between bf16 and fp4 or fp6 that the TOSA 1.1 draft later dropped.',
  changes: [],
};
