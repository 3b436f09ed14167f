import { defineYieldOp } from '../../opdef';
import type { OpDefinition } from '../../opdef';
import { executeRegionOp, ifOp, indexSwitchOp } from './branches';
import { YIELD } from './carried';
import { forOp } from './for';
import { forallOp, inParallelOp } from './forall';
import { conditionOp, whileOp } from './while';

const YIELDED_TO = [forOp, ifOp, whileOp, indexSwitchOp, executeRegionOp];

const yieldOp = defineYieldOp(
  YIELD,
  'Ends a region of a branch or a loop, and hands these values to that op.',
  YIELDED_TO.map(({ name }) => name),
);

export const SCF_OPS: readonly OpDefinition[] = [...YIELDED_TO, yieldOp, conditionOp, forallOp, inParallelOp];
