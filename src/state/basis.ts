// What results were computed from. `Based` shows it around them, and every export takes it from there.
import { createContext } from 'react';

/** Each caveat is one or more whole sentences. */
export interface Basis {
  /** The data and settings in short phrases, such as `seed 0`. The screen has them in its controls, so only exports list them. */
  readonly facts?: readonly string[];
  /** What took the place of the user's own data, or is missing from it. */
  readonly standIns?: readonly string[];
  /** Why the results are not those of the present text, data or settings. */
  readonly stale?: string;
}

export const joinBases = (outer: Basis, inner: Basis): Basis => ({
  facts: [...new Set([...(outer.facts ?? []), ...(inner.facts ?? [])])],
  standIns: [...new Set([...(outer.standIns ?? []), ...(inner.standIns ?? [])])],
  stale: outer.stale ?? inner.stale,
});

export const caveatsOf = ({ standIns = [], stale }: Basis): readonly string[] =>
  stale === undefined ? standIns : [stale, ...standIns];

export const BasisContext = createContext<Basis>({});

/** Tells the nearest `Based` that an answer to an earlier question is on show, until the returned function is called. */
export const LagContext = createContext<(() => () => void) | undefined>(undefined);
