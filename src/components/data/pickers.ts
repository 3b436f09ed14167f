// What each data picker holds. It lives outside React, so that a tab change loses no text, file or read under way.
import { proxy } from 'comlink';
import { create } from 'zustand';
import type { DataChoice, Expected, LoadedData, PlainTensor } from '../../engine/api';
import { useStore } from '../../state/store';
import type { DataApi, ReadOutcome, ReadRequest } from '../../workers/data.worker';
import { Cancelled, RestartableWorker } from '../../workers/restartable';

export interface PickedData {
  /** Where it came from, for people: the file and the tensor in it. */
  readonly origin: string;
  readonly tensor: PlainTensor;
}

/** The panel that a picker's data goes to. */
export interface Recipient {
  readonly expected: Expected;
  /** One that takes time asks `isWanted` before it writes, since the user may have moved on. */
  readonly onData: (data: PickedData, isWanted: () => boolean) => void | Promise<void>;
  readonly onClear?: () => void;
}

export interface PickerState {
  readonly text: string;
  readonly request?: ReadRequest;
  readonly outcome?: Omit<ReadOutcome, 'loaded'> & { readonly loaded?: Omit<LoadedData, 'tensor'> };
  /** The share that has been read, while a read is under way. */
  readonly progress?: number;
  /** `waiting` until the data that the user is bringing has gone to the recipient. */
  readonly phase: 'idle' | 'waiting' | 'delivered';
}

export const PASTED = 'Pasted text';
const TYPING_PAUSE_MS = 250;
/** Longer text is read but not shown: laying it out would freeze the page. */
export const LONGEST_SHOWN = 50_000;
const EMPTY: PickerState = { text: '', phase: 'idle' };

const useStates = create<Readonly<Record<string, PickerState | undefined>>>(() => ({}));

const spawn = (): Worker => new Worker(new URL('../../workers/data.worker.ts', import.meta.url), { type: 'module' });

class Picker {
  private readonly worker = new RestartableWorker<DataApi>(spawn);
  private recipient: Recipient | undefined;
  private typing: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly place: string) {}

  private get state(): PickerState {
    return useStates.getState()[this.place] ?? EMPTY;
  }

  private set(change: Partial<PickerState>): void {
    useStates.setState({ [this.place]: { ...this.state, ...change } });
  }

  private interrupt(): void {
    clearTimeout(this.typing);
    if (this.state.progress !== undefined) this.worker.cancel();
  }

  private async read(request: ReadRequest, pauseMs = 0): Promise<void> {
    this.interrupt();
    const { outcome: earlier, request: asked } = this.state;
    const isSameFile = asked?.blob === request.blob;
    const listed = isSameFile && earlier?.entries.length ? earlier.entries : undefined;
    const kept = isSameFile || (asked?.name === PASTED && request.name === PASTED) ? earlier : undefined;
    this.set({ request, outcome: kept, phase: 'waiting', progress: undefined });
    if (pauseMs > 0) await new Promise((resolve) => (this.typing = setTimeout(resolve, pauseMs)));
    const isCurrent = (): boolean => this.state.request === request && this.state.progress !== undefined;
    const onProgress = (progress: number): void => {
      if (isCurrent()) this.set({ progress });
    };
    this.set({ progress: 0 });
    try {
      const outcome = await this.worker.call((remote) => remote.read(request, listed, proxy(onProgress)));
      if (!outcome.loaded) return this.set({ outcome, progress: undefined });
      const { tensor, ...loaded } = outcome.loaded;
      await this.recipient?.onData(
        { origin: [request.name, loaded.name].filter(Boolean).join(' › '), tensor },
        isCurrent,
      );
      if (isCurrent()) this.set({ outcome: { ...outcome, loaded }, progress: undefined, phase: 'delivered' });
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.set({ outcome: { entries: listed ?? [], problem: (error as Error).message }, progress: undefined });
    }
  }

  private readNew(blob: Blob, name: string, choice: DataChoice, pauseMs?: number): void {
    void this.read({ blob, name, choice, expected: this.recipient?.expected ?? {} }, pauseMs);
  }

  /** Data whose meaning hung on its use is read again when that changes. */
  serve(recipient: Recipient): void {
    this.recipient = recipient;
    const { request, outcome, phase } = this.state;
    if (!request || phase === 'idle' || JSON.stringify(request.expected) === JSON.stringify(recipient.expected)) return;
    const isSettled = phase === 'delivered' && request.name !== PASTED && outcome?.entry?.types.length === 0;
    if (!isSettled) void this.read({ ...request, expected: recipient.expected });
  }

  takeFile(file: File): void {
    this.set({ text: '' });
    this.readNew(file, file.name, {});
  }

  /** What was chosen for the text holds while it is edited. */
  takeText(text: string, isTyped: boolean): void {
    if (text.trim() === '') {
      this.interrupt();
      useStates.setState({ [this.place]: { text, phase: 'waiting' } });
      return this.recipient?.onClear?.();
    }
    const { request } = this.state;
    this.set({ text: text.length > LONGEST_SHOWN ? '' : text });
    const choice = request?.name === PASTED ? request.choice : {};
    this.readNew(new Blob([text]), PASTED, choice, isTyped ? TYPING_PAUSE_MS : 0);
  }

  choose(choice: DataChoice): void {
    const { request } = this.state;
    if (request) this.readNew(request.blob, request.name, choice);
  }

  /** The user turns to this picker: what it held before is read again. */
  open(): void {
    this.set({ phase: 'waiting' });
    this.choose(this.state.request?.choice ?? {});
  }

  /** The user turns away: nothing more is delivered, and the text and file stay for their return. */
  close(): void {
    this.interrupt();
    this.set({ phase: 'idle', progress: undefined });
  }

  cancel(): void {
    this.interrupt();
    const { outcome } = this.state;
    this.set({ progress: undefined, outcome: outcome && { entries: outcome.entries } });
  }

  clear(): void {
    clearTimeout(this.typing);
    this.worker.cancel();
    useStates.setState({ [this.place]: undefined });
  }
}

const pickers = new Map<string, Picker>();

/** The picker of a place, such as one argument, in the present document. */
export function pickerAt(place: string): Picker {
  if (!pickers.has(place)) pickers.set(place, new Picker(place));
  return pickers.get(place)!;
}

export const usePicker = (place: string): PickerState => useStates((states) => states[place] ?? EMPTY);

/** Whether the picker shows text or a file that has not reached its recipient: unreadable, or still being read. */
export const useIsUnread = (place: string): boolean =>
  useStates((states) => states[place]?.phase === 'waiting' && states[place].request !== undefined);

useStore.subscribe(({ opened, document }, before) => {
  if (opened !== before.opened || document.step !== before.document.step) pickers.forEach((picker) => picker.clear());
});
