// Holds the tensor that the Compare panel is about.
import { expose } from 'comlink';
import { Comparison } from '../engine/api/compare';
import type { CompareInput } from '../engine/api/compare';

export type CompareMethod = keyof Comparison;

let comparison: Comparison | undefined;

const api = {
  load(input: CompareInput): void {
    comparison = undefined;
    comparison = new Comparison(input);
  },

  ask(method: CompareMethod, args: unknown[]): unknown {
    if (!comparison) throw new Error('no data is loaded');
    return Reflect.apply(comparison[method], comparison, args);
  },
};

export type CompareApi = typeof api;
expose(api);
