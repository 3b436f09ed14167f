import type { Registry } from '../opdef';
import { ARITH_OPS } from './arith';
import { BUILTIN_OPS } from './builtin';
import { MATH_OPS } from './math';
import { CONTROL_OPS } from './tosa/control';
import { ELEMENTWISE_OPS } from './tosa/elementwise';
import { LAYOUT_OPS } from './tosa/layout';
import { LINEAR_OPS } from './tosa/linear';

/** The ops of every release together. */
export const ALL_OPS: Registry = new Map(
  [BUILTIN_OPS, ARITH_OPS, MATH_OPS, ELEMENTWISE_OPS, LINEAR_OPS, LAYOUT_OPS, CONTROL_OPS]
    .flat()
    .map((op) => [op.name, op]),
);
