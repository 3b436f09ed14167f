// Layers and plans.
export type { GraphNode } from '../analysis/model/graph';
export type { FactorSummary, LayerSummary, LayerTable } from '../analysis/model/layers';
export type { Size } from '../analysis/model/size';
export type { PlanProblem, PlannedValue } from '../run';
export type * from './plans';
export type { Formats, LayerKey, Operands, Plan, PlanInput, Role } from '../run';
