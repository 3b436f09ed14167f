import type { ReleaseDifference } from '../derive';
import { INHERITED, rows } from '../support-notation';

const NARROWEST = 'f4E2M1FN f6E3M2FN f6E2M3FN';

export const OCTOBER_2025: ReleaseDifference = {
  id: 'llvm-2025-10',
  title: 'main, October 2025',
  summary: 'LLVM 22, plus the plain casts between bf16 and fp4 or fp6 that the TOSA 1.1 draft later dropped.',
  addedOps: [],
  rules: {},
  support: { cast: [INHERITED, rows('T bf16', NARROWEST), rows('bf16 T', NARROWEST)] },
};
