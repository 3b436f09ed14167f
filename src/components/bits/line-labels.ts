const CHARACTER_WIDTH = 6.6;
const GAP = 10;

export interface LineLabel {
  readonly x: number;
  readonly text: string;
}

const halfWidthOf = (text: string): number => (text.length * CHARACTER_WIDTH) / 2;

/** The centre nearest to x at which a label stays within the figure. */
export const keepInside = ({ x, text }: LineLabel, width: number): number =>
  Math.max(halfWidthOf(text), Math.min(width - halfWidthOf(text), x));

/** Moves labels inside the figure, and drops each that would touch an earlier one. */
export function placeLabels<Label extends LineLabel>(labels: readonly Label[], width: number): Label[] {
  const placed: Label[] = [];
  for (const label of labels) {
    const x = keepInside(label, width);
    const isClear = (other: Label): boolean =>
      Math.abs(other.x - x) >= halfWidthOf(other.text) + halfWidthOf(label.text) + GAP;
    if (placed.every(isClear)) placed.push({ ...label, x });
  }
  return placed;
}
