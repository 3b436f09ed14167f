import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import type { DataChoice, PlainTensor } from '../../engine/api';
import type { DataApi, ReadOutcome } from '../../workers/data.worker';
import { Cancelled, RestartableWorker } from '../../workers/restartable';

export interface PickedData {
  /** Where it came from, for people: the file and the tensor in it. */
  readonly origin: string;
  readonly tensor: PlainTensor;
}

interface ReadRequest {
  readonly blob: Blob;
  readonly origin: string;
  readonly choice: DataChoice;
}

interface ReaderState {
  readonly request?: ReadRequest;
  readonly outcome?: ReadOutcome;
  /** The share that has been read, while a read is under way. */
  readonly progress?: number;
}

export interface DataReader extends ReaderState {
  read(request: ReadRequest): void;
  cancel(): void;
  reset(): void;
}

const spawn = (): Worker => new Worker(new URL('../../workers/data.worker.ts', import.meta.url), { type: 'module' });

export function useDataReader(onData: (data: PickedData) => void): DataReader {
  const [worker] = useState(() => new RestartableWorker<DataApi>(spawn));
  const [state, setState] = useState<ReaderState>({});
  useEffect(() => () => worker.cancel(), [worker]);

  function read(request: ReadRequest): void {
    if (state.progress !== undefined) worker.cancel();
    setState((old) => ({
      request,
      outcome: old.request?.blob === request.blob ? old.outcome : undefined,
      progress: 0,
    }));
    const onProgress = (progress: number): void =>
      setState((old) => (old.request === request && old.progress !== undefined ? { ...old, progress } : old));
    worker
      .call((remote) => remote.read(request.blob, request.choice, proxy(onProgress)))
      .then(
        (outcome) => {
          setState({ request, outcome });
          const origin = [request.origin, outcome.entry?.name].filter(Boolean).join(' › ');
          if (outcome.loaded) onData({ origin, tensor: outcome.loaded.tensor });
        },
        (error: unknown) => {
          if (!(error instanceof Cancelled))
            setState({ request, outcome: { entries: [], problem: (error as Error).message } });
        },
      );
  }

  function cancel(): void {
    worker.cancel();
    setState(({ request, outcome }) => ({ request, outcome: outcome && { entries: outcome.entries } }));
  }

  function reset(): void {
    if (state.progress !== undefined) worker.cancel();
    setState({});
  }

  return { ...state, read, cancel, reset };
}
