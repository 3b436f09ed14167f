// How a long run's progress reads, in the page and on a terminal.

export interface Progress {
  /** Undefined where loops or branches leave the total open. */
  readonly share: number | undefined;
  readonly milliseconds: number;
}

/** The time so far says little of the rest until this share is done. */
const LEAST_SHARE = 0.02;

function printDuration(milliseconds: number): string {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  return seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** Such as "42%, about 3 s left". */
export function describeProgress({ share, milliseconds }: Progress): string {
  if (share === undefined) return `${printDuration(milliseconds)} so far`;
  const percent = `${Math.floor(100 * share)}%`;
  return share < LEAST_SHARE
    ? percent
    : `${percent}, about ${printDuration((milliseconds * (1 - share)) / share)} left`;
}
