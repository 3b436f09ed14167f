import type { ReleaseDifference } from '../derive';
import { arith } from './arith';
import { core } from './core';
import { elementwise } from './elementwise';
import { layout } from './layout';
import { linear } from './linear';
import { support } from './support';
import { validation } from './validation';

export const NOVEMBER_2026: ReleaseDifference = {
  id: 'llvm-2026-11',
  title: 'main, November 2026',
  summary: 'Keyword spelling such as axis(1), argmin, and matmul of any rank.',
  changes: [core, arith, elementwise, linear, layout, validation],
  support,
};
