// The signal-to-noise ratio, for the Compare panel and for the precision of a run alike.

/** A sum of squares, in units of `unit` squared. */
interface Energy {
  readonly squares: number;
  readonly unit: number;
}

/** In dB. Infinite if there is no noise; minus infinity if there is noise but no signal. */
export function qsnrOf(signal: Energy, noise: Energy): number {
  if (noise.squares === 0) return Infinity;
  return 10 * Math.log10(signal.squares / noise.squares) + 20 * (Math.log10(signal.unit) - Math.log10(noise.unit));
}

/** Counts in units of the largest magnitude so far, so that no square overflows or vanishes. */
export class RunningEnergy implements Energy {
  squares = 0;
  unit = Number.MIN_VALUE;

  add(magnitude: number): void {
    if (magnitude > this.unit) {
      this.squares *= (this.unit / magnitude) ** 2;
      this.unit = magnitude;
    }
    const share = magnitude / this.unit;
    this.squares += share * share;
  }
}
