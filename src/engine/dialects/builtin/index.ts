import type { OpDefinition } from '../../opdef';
import { callOp } from './call';
import { conversionCastOp } from './conversion-cast';
import { functionOp, returnOp } from './function';
import { moduleOp } from './module';

export const BUILTIN_OPS: readonly OpDefinition[] = [moduleOp, conversionCastOp, functionOp, returnOp, callOp];
