// What the panels can ask about a run. Each query takes the session and plain data, and gives plain data.
import { describeElement } from '../../analysis/element';
import { elementPrecision, errorMap, programPrecision } from '../../analysis/precision';
import * as blockQueries from './block-queries';
import * as exportQueries from './export-queries';
import * as inputQueries from './input-queries';
import * as hintQueries from './hint-queries';
import * as scalingQueries from './scaling-queries';
import type { Session } from '../../run';
import * as valueQueries from './value-queries';

const QUERIES = {
  ...valueQueries,
  ...blockQueries,
  describeElement,
  ...exportQueries,
  ...inputQueries,
  ...hintQueries,
  programPrecision,
  errorMap,
  elementPrecision,
  ...scalingQueries,
};

export type QueryName = keyof typeof QUERIES;
export type QueryArguments<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]>[1];
export type QueryResult<Name extends QueryName> = ReturnType<(typeof QUERIES)[Name]>;

export function query<Name extends QueryName>(
  session: Session,
  name: Name,
  args: QueryArguments<Name>,
): QueryResult<Name> {
  const answer = QUERIES[name] as (session: Session, args: QueryArguments<Name>) => QueryResult<Name>;
  return answer(session, args);
}
