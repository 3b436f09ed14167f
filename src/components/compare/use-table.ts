import { useEffect, useState } from 'react';
import type { CompareOptions, CompareRow, TableRemarks } from '../../engine/api';
import type { CompareSource } from '../../workers/compare.worker';
import { detailClient, tableClient } from '../../workers/compare-client';
import { retryRule } from '../../workers/restartable';

interface TableState {
  readonly rows: readonly CompareRow[];
  readonly total: number;
  /** Present once every row is. */
  readonly remarks?: TableRemarks;
  readonly error?: string;
}

/** Rows are shown in batches, so that drawing them leaves the page free for typing. */
const BATCH_MS = 300;
/** A table that takes less than this appears whole. */
const FIRST_BATCH_MS = 120;

const measured = new WeakMap<CompareSource, Map<string, CompareRow>>();

/** A change to the custom format or to one's own formats leaves the built-in rows as they are. */
const cacheKey = (id: string, options: CompareOptions): string =>
  JSON.stringify([id, id === 'custom' || id.startsWith('own') ? options : options.axis]);

async function computeTable(
  input: CompareSource,
  options: CompareOptions,
  signal: AbortSignal,
  show: (state: TableState) => void,
): Promise<void> {
  const known = measured.get(input) ?? new Map<string, CompareRow>();
  measured.set(input, known);
  let nextBatch = performance.now() + FIRST_BATCH_MS;
  const ids = await tableClient.ask(input, 'rowIds', options);
  const finished = (): CompareRow[] => ids.flatMap((id) => known.get(cacheKey(id, options)) ?? []);
  const waiting = ids.filter((id) => !known.has(cacheKey(id, options)));
  const work = async (client: typeof tableClient): Promise<void> => {
    while (waiting.length > 0 && !signal.aborted) {
      const id = waiting.shift()!;
      known.set(cacheKey(id, options), await client.ask(input, 'row', id, options));
      if (performance.now() < nextBatch) continue;
      nextBatch = performance.now() + BATCH_MS;
      show({ rows: finished(), total: ids.length });
    }
  };
  // The page needs a core of its own to stay smooth.
  const clients = navigator.hardwareConcurrency > 2 ? [tableClient, detailClient] : [tableClient];
  // Each worker has a second row waiting, so that it never idles while the page draws.
  await Promise.all([...clients, ...clients].map(work));
  if (signal.aborted) return;
  show({ rows: finished(), total: ids.length, remarks: await tableClient.ask(input, 'remarks', finished()) });
}

interface Table extends TableState {
  /** The rows of the last table that was finished. */
  readonly completeRows: readonly CompareRow[];
  readonly isStale: boolean;
}

/** The rows, as they finish. Until the first ones do, this is the last table, marked stale. */
export function useTable(input: CompareSource, options: CompareOptions): Table {
  const [state, setState] = useState<Omit<Table, 'isStale'> & { input?: CompareSource; options?: CompareOptions }>({
    completeRows: [],
    rows: [],
    total: 0,
  });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const show = (table: TableState): void => {
      if (signal.aborted) return;
      const isFinal = table.remarks !== undefined || table.error !== undefined;
      setState((old) => ({ ...table, input, options, completeRows: isFinal ? table.rows : old.completeRows }));
    };
    const shouldRetry = retryRule();
    const attempt = (): void => {
      if (signal.aborted) return;
      computeTable(input, options, signal, show).catch((error: unknown) => {
        if (shouldRetry(error)) attempt();
        else show({ rows: [], total: 0, error: (error as Error).message });
      });
    };
    attempt();
    return () => controller.abort();
  }, [input, options]);
  return { ...state, isStale: state.input !== input || state.options !== options };
}
