import type { OpDefinition } from '../../opdef';
import { callOp } from './call';
import { conversionCastOp } from './conversion-cast';
import { functionOp, returnOp } from './function';
import { moduleOp } from './module';
import { emptyOp, tensorCastOp } from './tensor';

export const BUILTIN_OPS: readonly OpDefinition[] = [
  moduleOp,
  conversionCastOp,
  functionOp,
  returnOp,
  callOp,
  emptyOp,
  tensorCastOp,
];
