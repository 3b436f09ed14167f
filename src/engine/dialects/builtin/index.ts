import type { OpDefinition } from '../../opdef';
import { callOp } from './call';
import { functionOp, returnOp } from './function';
import { conversionCastOp, moduleOp } from './module';
import { castOp, emptyOp } from './tensor';

export const BUILTIN_OPS: readonly OpDefinition[] = [
  moduleOp,
  conversionCastOp,
  functionOp,
  returnOp,
  callOp,
  emptyOp,
  castOp,
];
