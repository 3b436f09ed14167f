import { useState } from 'react';
import type { ElementPlace } from './use-shown-selection';

interface Stop extends ElementPlace {
  readonly label: string;
}

interface Trail {
  /** The element from which the present one was reached. */
  readonly previous: Stop | undefined;
  readonly walk: (from: Stop, to: ElementPlace) => void;
  readonly back: () => void;
}

/** The way taken through operands. It is forgotten when the selection moves by other means. */
export function useTrail(here: ElementPlace | undefined, choose: (place: ElementPlace) => void): Trail {
  const [{ stops, end }, setTrail] = useState<{ stops: readonly Stop[]; end?: ElementPlace }>({ stops: [] });
  const passed = end?.valueId === here?.valueId && end?.element === here?.element ? stops : [];
  const previous = passed.at(-1);
  const go = (behind: readonly Stop[], { valueId, element }: ElementPlace): void => {
    setTrail({ stops: behind, end: { valueId, element } });
    choose({ valueId, element });
  };
  return {
    previous,
    walk: (from, to) => go([...passed, from], to),
    back: () => previous && go(passed.slice(0, -1), previous),
  };
}
