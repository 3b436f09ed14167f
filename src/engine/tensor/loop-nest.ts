// The loops of a contraction or a reduction, and the elements that each result is made from.
import type { Shape } from '../ir';
import { stridesOf } from './indexing';

/** `a` and `b` are how far one turn moves through the first and the second operand. */
export interface Loop {
  readonly size: number;
  readonly a: number;
  readonly b: number;
}

/**
 * Ties a parallel loop to a summed one, as a kernel slides along an axis of the first operand. The two loops reach
 * position `output * stride + tap * dilation - before`, and a tap that falls outside the input is left out.
 */
export interface Window {
  /** Places in `parallel` and `summed`. Those loops have no `a` of their own. */
  readonly output: number;
  readonly tap: number;
  /** The length of the axis, and the distance between its elements. */
  readonly input: number;
  readonly step: number;
  readonly stride: number;
  readonly dilation: number;
  readonly before: number;
  /** Gathers the inputs that a kernel placed at each would scatter here: position `(output - before - tap) / stride`. */
  readonly transposed?: boolean;
}

export interface LoopNest {
  /** They count through the result in row-major order. */
  readonly parallel: readonly Loop[];
  /** They count through the terms of one result, outermost first. */
  readonly summed: readonly Loop[];
  readonly windows?: readonly Window[];
}

export const turnsOf = (loops: readonly Loop[]): number => loops.reduce((turns, { size }) => turns * size, 1);

/** The loops that combine the elements along one axis. */
export function loopsAlong(shape: Shape, axis: number): LoopNest {
  const loops = stridesOf(shape).map((a, i) => ({ size: shape[i]!, a, b: 0 }));
  return { parallel: loops.filter((_, i) => i !== axis), summed: [loops[axis]!] };
}

/** The turns of a summed loop that count: `size` of them, `every` apart from `first` on. `a` and `aStep` are where they read. */
export interface Taps {
  readonly first: number;
  readonly every: number;
  readonly size: number;
  readonly a: number;
  readonly aStep: number;
}

export const allTaps = ({ size, a }: Loop): Taps => ({ first: 0, every: 1, size, a: 0, aStep: a });

/** The taps of a kernel of this length that fall on the input, for one position of the output. */
export function tapsAt(window: Window, kernel: number, output: number): Taps {
  const { input, step, stride, dilation, before } = window;
  if (window.transposed) {
    const nearest = Math.min(input - 1, Math.floor((output - before) / stride));
    const first = output - before - nearest * stride;
    const size = Math.max(0, Math.min(nearest + 1, Math.ceil((kernel - first) / stride)));
    return { first, every: stride, size, a: nearest * step, aStep: -step };
  }
  const origin = output * stride - before;
  const first = Math.max(0, Math.ceil(-origin / dilation));
  const size = Math.max(0, Math.min(kernel, Math.ceil((input - origin) / dilation)) - first);
  return { first, every: 1, size, a: (origin + first * dilation) * step, aStep: dilation * step };
}

/** Hears of `count` terms in a row, which start at these indices of the operands and lie these distances apart. */
export type RunVisitor = (a: number, b: number, count: number, aStep: number, bStep: number) => void;

/** Also hears where the terms stand among all the turns of the summed loops, those over padding included. */
type PlacedRunVisitor = (...run: [...Parameters<RunVisitor>, place: number, placeStep: number]) => void;

const ONCE: Loop = { size: 1, a: 0, b: 0 };

/** A function that walks through the terms of one result, in index order. */
export function termWalker(
  { parallel, summed: given, windows = [] }: LoopNest,
  visit: PlacedRunVisitor,
): (index: number) => void {
  const summed = given.length > 0 ? given : [ONCE];
  const taps = summed.map(allTaps);
  const coordinates = parallel.map(() => 0);
  const descend = (depth: number, aStart: number, bStart: number, outerPlace: number): void => {
    const { first, every, size, a, aStep } = taps[depth]!;
    const { b, size: turns } = summed[depth]!;
    const place = outerPlace * turns + first;
    if (depth === summed.length - 1) visit(aStart + a, bStart + first * b, size, aStep, every * b, place, every);
    else
      for (let k = 0; k < size; k++)
        descend(depth + 1, aStart + a + k * aStep, bStart + (first + k * every) * b, place + k * every);
  };
  return (index) => {
    let aStart = 0;
    let bStart = 0;
    for (let place = parallel.length - 1, rest = index; place >= 0; place--) {
      const { size, a, b } = parallel[place]!;
      const coordinate = (coordinates[place] = rest % size);
      rest = (rest - coordinate) / size;
      aStart += coordinate * a;
      bStart += coordinate * b;
    }
    for (const window of windows)
      taps[window.tap] = tapsAt(window, summed[window.tap]!.size, coordinates[window.output]!);
    descend(0, aStart, bStart, 0);
  };
}
