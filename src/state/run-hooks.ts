import { useMemo } from 'react';
import type { QueryArguments, QueryName, QueryResult, RunReport, RunRequest, ValueSummary } from '../engine/api';
import { elementCount } from '../engine/api/constants';
import type { Example } from '../examples';
import { askRun, startRun } from '../workers/run-client';
import { findData } from './data-store';
import { createDocument } from './document';
import { runRequestOf } from './request';
import { useStore } from './store';
import type { Run } from './store';
import { useAnswer } from './use-answer';
import type { Answer } from './use-answer';
import { useByContent } from './use-by-content';

/** Asks the run worker about a run. `args` is JSON data, compared by content; with it or the run undefined nothing is asked. */
export function useQuery<Name extends QueryName>(
  run: Run | undefined,
  name: Name,
  args: QueryArguments<Name> | undefined,
): Answer<QueryResult<Name>> {
  const request = run?.request;
  const asked = useByContent(args);
  const ask = useMemo(
    () => (request && asked !== undefined ? () => askRun(request, name, asked) : undefined),
    [request, name, asked],
  );
  return useAnswer(ask);
}

/** One request for each example, so that all who show it share one run. */
const demonstrations = new WeakMap<Example, RunRequest>();

/** An example's run, for a panel that has nothing of its kind in the user's program. */
export function useDemonstration(example: Example | undefined): Run | undefined {
  const ask = useMemo(() => {
    if (!example) return undefined;
    const request = demonstrations.get(example) ?? runRequestOf(createDocument(example.document));
    demonstrations.set(example, request);
    return async (): Promise<Run> => {
      await findData(createDocument(example.document));
      return { request, ...(await startRun(request)) };
    };
  }, [example]);
  return useAnswer(ask).data;
}

/** The value that a selection stands for: the named one, else the first that is returned or printed, else the last one computed. */
export function resolveValue({ values }: RunReport, valueId: string | null): ValueSummary | undefined {
  return (
    values.find(({ id }) => id === valueId) ??
    values.find(({ returned }) => returned) ??
    values.find(({ printed }) => printed) ??
    values.at(-1)
  );
}

/** The one selection, made valid for the present run. */
export function useSelection(): { run: Run | undefined; value: ValueSummary | undefined; element: number } {
  const run = useStore((state) => state.run);
  const { valueId, element } = useStore((state) => state.document.selection);
  const value = useMemo(() => run && resolveValue(run.report, valueId), [run, valueId]);
  const count = value ? elementCount(value.shape) : 0;
  return { run, value, element: element < count ? element : 0 };
}
