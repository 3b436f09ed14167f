// The table of a whole checkpoint, which goes on being measured while another tab is in view.
import { proxy } from 'comlink';
import { useEffect } from 'react';
import { create } from 'zustand';
import type { TensorRow } from '../../engine/api';
import type { FloatFields } from '../../engine/formats';
import type { WorkState } from '../../state/long-work';
import { isSame } from '../../state/same';
import { useStore } from '../../state/store';
import { checkpointWorker } from './files';

interface Question {
  readonly files: readonly File[];
  readonly formats: readonly string[];
  readonly ownFormats: readonly FloatFields[];
}

interface Measurement extends Pick<WorkState<never>, 'status' | 'progress' | 'error'> {
  readonly question: Question | undefined;
  readonly rows: readonly TensorRow[];
}

const IDLE: Measurement = { question: undefined, rows: [], status: 'idle', progress: undefined, error: undefined };
const useMeasurementState = create<Measurement>(() => IDLE);
const worker = checkpointWorker();

/** A small file is wrapped anew by each panel that asks for it. */
const keyOf = (question: Question | undefined): unknown =>
  question && {
    ...question,
    files: question.files.map(({ name, size }) => [name, size]),
    named: useStore.getState().document.views.compare.checkpoint.files,
  };
let asked: unknown;

function start(given: Question): void {
  const [question, began] = [{ ...given }, performance.now()];
  const update = (change: (old: Measurement) => Partial<Measurement>): void =>
    useMeasurementState.setState((old) => (old.question === question && old.status === 'working' ? change(old) : old));
  asked = keyOf(question);
  worker.cancel();
  useMeasurementState.setState({ ...IDLE, question, status: 'working' });
  const report = (added: readonly TensorRow[], share: number): void =>
    update(({ rows }) => ({ rows: [...rows, ...added], progress: { share, milliseconds: performance.now() - began } }));
  worker
    .call((remote) => remote.measure(question.files, question.formats, question.ownFormats, proxy(report)))
    .then(
      () => update(() => ({ status: 'done' })),
      ({ message }: Error) => update(() => ({ status: 'done', error: `the checkpoint was not read: ${message}` })),
    );
}

export const measuring = {
  stop(): void {
    useMeasurementState.setState({ status: 'stopped' });
    worker.cancel();
  },
  restart: (): void => start(useMeasurementState.getState().question!),
};

useStore.subscribe(({ opened, document }, before) => {
  if (asked === undefined || (opened === before.opened && document.views.compare.checkpoint.files.length > 0)) return;
  asked = undefined;
  useMeasurementState.setState(IDLE);
  worker.cancel();
});

export function useMeasurement(question: Question): Measurement {
  useEffect(() => {
    if (question.files.length > 0 && !isSame(keyOf(question), asked)) start(question);
  }, [question]);
  const state = useMeasurementState();
  return question.files.length > 0 ? state : IDLE;
}
