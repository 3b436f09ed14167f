// What the panels can ask about a run. Each query takes the session and plain data, and gives plain data.
import { pairElement, pairMaps, wholeRuns } from '../analysis/contrast/contrast';
import type { Sides } from '../analysis/contrast/views';
import { describeElement } from '../analysis/element';
import { elementPrecision, errorMap, programPrecision } from '../analysis/precision';
import * as blockQueries from '../analysis/blocks/selection';
import * as exportQueries from '../analysis/export/exports';
import * as inputQueries from '../analysis/inputs';
import * as hintQueries from '../analysis/hints';
import { modelGraph } from '../analysis/model/graph';
import { modelLayers } from '../analysis/model/layers';
import { readingNotes } from '../analysis/scaling';
import * as sumQueries from '../analysis/sums/queries';
import { scalingOps } from './scaling';
import { asJob, finish } from '../run';
import type { Job, ResultOf, Session } from '../run';
import * as valueQueries from '../analysis/values';

const QUERIES = {
  ...valueQueries,
  ...blockQueries,
  describeElement,
  ...exportQueries,
  ...inputQueries,
  ...hintQueries,
  ...sumQueries,
  programPrecision,
  errorMap,
  elementPrecision,
  readingNotes,
  scalingOps,
  modelLayers,
  modelGraph,
};

export type QueryName = keyof typeof QUERIES;
export type QueryArguments<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]>[1];
export type QueryResult<Name extends QueryName> = ResultOf<ReturnType<(typeof QUERIES)[Name]>>;

/** A query that may take long is a job, and pauses between its steps. */
export function startQuery<Name extends QueryName>(
  session: Session,
  name: Name,
  args: QueryArguments<Name>,
): Job<QueryResult<Name>> {
  const answer = QUERIES[name] as (session: Session, args: QueryArguments<Name>) => QueryResult<Name>;
  return asJob(() => answer(session, args));
}

export const query = <Name extends QueryName>(
  session: Session,
  name: Name,
  args: QueryArguments<Name>,
): QueryResult<Name> => finish(startQuery(session, name, args));

const CONTRASTS = { wholeRuns, pairMaps, pairElement };

export type ContrastName = keyof typeof CONTRASTS;
export type ContrastArguments<Name extends ContrastName> = Parameters<(typeof CONTRASTS)[Name]>[1];
export type ContrastResult<Name extends ContrastName> = ResultOf<ReturnType<(typeof CONTRASTS)[Name]>>;

/** Asks about a pinned run beside the present one. */
export function startContrast<Name extends ContrastName>(
  runs: Sides<Session>,
  name: Name,
  args: ContrastArguments<Name>,
): Job<ContrastResult<Name>> {
  const answer = CONTRASTS[name] as (runs: Sides<Session>, args: ContrastArguments<Name>) => ContrastResult<Name>;
  return asJob(() => answer(runs, args));
}

export const contrast = <Name extends ContrastName>(
  runs: Sides<Session>,
  name: Name,
  args: ContrastArguments<Name>,
): ContrastResult<Name> => finish(startContrast(runs, name, args));
