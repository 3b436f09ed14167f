import { parentOp } from '../../ir';
import { defineYieldOp } from '../../opdef';
import type { OpDefinition } from '../../opdef';
import { CONTRACTION_OPS } from './contractions';
import { DIMENSION_OPS } from './dimensions';
import { ELEMENTWISE_OPS } from './elementwise';
import { GENERIC_OPS } from './generic';
import { softmax } from './softmax';
import { YIELD_OP } from './structured';

const OPS = [...GENERIC_OPS, ...DIMENSION_OPS, ...ELEMENTWISE_OPS, ...CONTRACTION_OPS, softmax];

const yieldOp: OpDefinition = {
  ...defineYieldOp(YIELD_OP, 'Ends the body of a linalg op, with the new element of each result.', []),
  checks: [(op) => (parentOp(op)?.name.startsWith('linalg.') ? undefined : 'must end the body of a linalg op')],
};

export const LINALG_OPS: readonly OpDefinition[] = [...OPS, yieldOp];
