// Work that outlasts a look at another tab, such as Diff's and Model's. It ends with its question or its document.
import { use, useEffect } from 'react';
import { create } from 'zustand';
import type { Progress } from '../engine/api';
import { dataIn, isMissing } from '../workers/data-by-hash';
import type { WorkEvent, WorkName, WorkQuestion } from '../workers/jobs/long-work';
import { LongWorkClient } from '../workers/long-work-client';
import { Cancelled } from '../workers/restartable';
import { LagContext } from './basis';
import { isSame } from './same';
import { useStore } from './store';

export interface WorkState<Event> {
  readonly status: 'idle' | 'working' | 'stopped' | 'done';
  readonly events: readonly Event[];
  /** The events are still those of the question before, so that nothing flickers. */
  readonly isBehind: boolean;
  readonly progress: Progress | undefined;
  readonly error: string | undefined;
}

export interface LongWork<Name extends WorkName> {
  /** Starts on a question, unless that is the one under way or answered. Pass a memoized one. */
  readonly useWork: (question: WorkQuestion<Name> | undefined) => WorkState<WorkEvent<Name>>;
  /** What is known of this very question so far. */
  readonly stateOf: (question: WorkQuestion<Name>) => WorkState<WorkEvent<Name>> | undefined;
  readonly stop: () => void;
  readonly restart: () => void;
}

const IDLE: WorkState<never> = { status: 'idle', events: [], isBehind: false, progress: undefined, error: undefined };

/** `isWorthShowing` says from which event on a new answer replaces the old one. */
export function createLongWork<Name extends WorkName>(
  name: Name,
  isWorthShowing: (event: WorkEvent<Name>) => boolean = () => true,
): LongWork<Name> {
  const client = new LongWorkClient(name);
  const useWorkState = create<WorkState<WorkEvent<Name>>>(() => IDLE);
  let asked: { readonly question: WorkQuestion<Name>; readonly missing: number } | undefined;
  /** Data that arrives later makes it another question. */
  const keyOf = (question: WorkQuestion<Name>): typeof asked => ({
    question,
    missing: dataIn(question).filter(isMissing).length,
  });
  let events: readonly WorkEvent<Name>[] = [];
  const end = (status: 'stopped' | 'done', error?: string): void =>
    useWorkState.setState({ ...IDLE, status, events, error });

  function start(question: WorkQuestion<Name>): void {
    const key = (asked = keyOf(question));
    events = [];
    useWorkState.setState((old) => ({
      ...IDLE,
      status: 'working',
      events: old.events,
      isBehind: old.events.length > 0,
    }));
    client
      .ask(question, (message) => {
        if ('event' in message) events = [...events, message.event];
        else useWorkState.setState({ progress: message.progress });
        if (!('event' in message) || isWorthShowing(message.event) || !useWorkState.getState().isBehind)
          useWorkState.setState({ events, isBehind: false });
      })
      .then(
        () => asked === key && end('done'),
        (error: Error) => asked === key && !(error instanceof Cancelled) && end('done', error.message),
      );
  }

  useStore.subscribe(({ opened }, before) => {
    if (opened === before.opened || !asked) return;
    asked = undefined;
    void client.cancel();
    useWorkState.setState(IDLE);
  });

  return {
    useWork(question) {
      const [state, reportLag] = [useWorkState(), use(LagContext)];
      const opened = useStore((app) => app.opened);
      useEffect(() => {
        if (question && !isSame(keyOf(question), asked)) start(question);
      }, [question, opened]);
      useEffect(() => (state.isBehind ? reportLag?.() : undefined), [state.isBehind, reportLag]);
      return question ? state : IDLE;
    },
    stateOf: (question) => (isSame(keyOf(question), asked) ? { ...useWorkState.getState(), events } : undefined),
    stop() {
      void client.cancel();
      end('stopped');
    },
    restart: () => asked && start(asked.question),
  };
}
