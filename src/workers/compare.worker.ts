// Holds the tensor that the Compare panel is about.
import { expose } from 'comlink';
import { Comparison } from '../engine/api/compare';
import type { CompareInput } from '../engine/api/compare';
import type { PlainTensor } from '../engine/api';
import { bytesOf } from './jobs/read-data';

/** The user's own tensor comes as a blob, so that the page never holds or copies its bytes. */
export type CompareSource = CompareInput | (Omit<PlainTensor, 'bytes'> & { readonly blob: Blob });

export type CompareMethod = keyof Comparison;

let comparison: Comparison | undefined;

const api = {
  load(input: CompareSource): void {
    comparison = undefined;
    comparison = new Comparison('blob' in input ? { tensor: { ...input, bytes: bytesOf(input.blob) } } : input);
  },

  ask(method: CompareMethod, args: unknown[]): unknown {
    if (!comparison) throw new Error('no data is loaded');
    return Reflect.apply(comparison[method], comparison, args);
  },
};

export type CompareApi = typeof api;
expose(api);
