/** One line of the report. */
export interface Figure {
  readonly work: string;
  readonly ours: string;
  readonly peer?: string;
  readonly ratio?: string;
  readonly target: string;
  /** Undefined where a missing peer leaves the target unjudged. */
  readonly met: boolean | undefined;
}

export const milliseconds = (time: number): string => `${time.toFixed(time < 20 ? 1 : 0)} ms`;

/** Ours beside a peer's time, judged by the least speed relative to the peer's that meets the target. */
export function race(work: string, ours: number, peerName: string, peer: number | undefined, least: number): Figure {
  const figure = { work, ours: milliseconds(ours), target: `speed at least ${least}x` };
  if (peer === undefined) return { ...figure, peer: `${peerName} is missing`, met: undefined };
  const speed = peer / ours;
  return { ...figure, peer: `${peerName} ${milliseconds(peer)}`, ratio: `${speed.toFixed(2)}x`, met: speed >= least };
}

/** The same, judged by the most time relative to the peer's. */
export function atMost(work: string, ours: number, peerName: string, peer: number | undefined, most: number): Figure {
  const figure = { work, ours: milliseconds(ours), target: `time at most ${most}x` };
  if (peer === undefined) return { ...figure, peer: `${peerName} is missing`, met: undefined };
  const ratio = `${(ours / peer).toFixed(2)}x the time`;
  return { ...figure, peer: `${peerName} ${milliseconds(peer)}`, ratio, met: ours / peer <= most };
}

export function within(work: string, time: number, most: number): Figure {
  return { work, ours: milliseconds(time), target: `${most} ms`, met: time <= most };
}

const tableLine = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

const HEADINGS = ['Work', 'Narrowcast', 'Peer', 'Ratio', 'Target', 'Result'];
export const TABLE_HEAD = `${tableLine(HEADINGS)}\n${tableLine(HEADINGS.map(() => '---'))}`;

export function printFigure({ work, ours, peer = '', ratio = '', target, met }: Figure): string {
  return tableLine([work, ours, peer, ratio, target, met === undefined ? 'skipped' : met ? 'met' : '**missed**']);
}

/** A time, or undefined for a peer that is missing. */
type Trial = () => number | undefined | Promise<number | undefined>;

/** The best time of each trial. They take turns, so that a busy spell on the machine falls on all alike. */
export async function bestOf<const Trials extends readonly Trial[]>(
  rounds: number,
  trials: Trials,
): Promise<{ [Place in keyof Trials]: Awaited<ReturnType<Trials[Place]>> }> {
  const best: (number | undefined)[] = trials.map(() => undefined);
  for (let round = 0; round < rounds; round++) {
    for (const [place, trial] of trials.entries()) {
      const time = await trial();
      if (time !== undefined) best[place] = Math.min(time, best[place] ?? Infinity);
    }
  }
  return best as { [Place in keyof Trials]: Awaited<ReturnType<Trials[Place]>> };
}
