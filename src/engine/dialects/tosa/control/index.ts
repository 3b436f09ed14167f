import type { OpDefinition } from '../../../opdef';
import { COND_IF } from './cond-if';
import { CUSTOM } from './custom';
import { VARIABLE } from './variable';
import { VARIABLE_READ, VARIABLE_WRITE } from './variable-access';
import { WHILE_LOOP } from './while-loop';
import { YIELD } from './yield';

export const CONTROL_OPS: readonly OpDefinition[] = [
  COND_IF,
  WHILE_LOOP,
  YIELD,
  VARIABLE,
  VARIABLE_READ,
  VARIABLE_WRITE,
  CUSTOM,
];
