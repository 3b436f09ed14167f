export interface SeriesStyle {
  readonly stroke: string;
  readonly strokeDasharray?: string;
}

/** Each differs in its dashes as well as its colour. */
export const SERIES = [
  { stroke: 'var(--series-1)' },
  { stroke: 'var(--series-2)', strokeDasharray: '7 3' },
  { stroke: 'var(--series-3)', strokeDasharray: '2 3' },
  { stroke: 'var(--series-4)', strokeDasharray: '8 3 2 3' },
] as const satisfies readonly SeriesStyle[];
