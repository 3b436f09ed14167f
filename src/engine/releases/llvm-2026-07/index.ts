import type { ReleaseDifference } from '../derive';
import { arith } from './arith';
import { core } from './core';
import { elementwise } from './elementwise';
import { layout } from './layout';
import { linear } from './linear';
import { support } from './support';
import { validation } from './validation';

export const JULY_2026: ReleaseDifference = {
  id: 'llvm-2026-07',
  title: 'main, July 2026',
  summary: '!tosa.block_scaled, the mx_* extensions, FP8 and MXFP resize, and f8E5M3FNU.',
  changes: [core, arith, elementwise, linear, layout, validation],
  support,
};
