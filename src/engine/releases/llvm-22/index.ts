import type { Release } from '../../opdef';
import { supportTable } from '../support-notation';
import { arith } from './arith';
import { core } from './core';
import { elementwise } from './elementwise';
import { layout } from './layout';
import { linear } from './linear';
import { support } from './support';
import { validation } from './validation';

export const LLVM_22: Omit<Release, 'ops'> = {
  id: 'llvm-22',
  title: 'LLVM 22',
  summary: 'The 22.1 release.',
  rules: { ...core, ...arith, ...elementwise, ...linear, ...layout, ...validation },
  support: supportTable(support),
};
