import type { OpDefinition } from '../../../opdef';
import { condIf } from './cond-if';
import { custom } from './custom';
import { variableOp } from './variable';
import { variableRead, variableWrite } from './variable-access';
import { whileLoop } from './while-loop';
import { yieldOp } from './yield';

export const CONTROL_OPS: readonly OpDefinition[] = [
  condIf,
  whileLoop,
  yieldOp,
  variableOp,
  variableRead,
  variableWrite,
  custom,
];
