// One look for every Recharts chart.

/** In rem, so that it grows in presenter mode. */
export const TEXT = { fill: 'var(--text-muted)', fontSize: '0.6875rem' };

export const GRID = { stroke: 'var(--border)' };
export const AXIS = { stroke: 'var(--border-strong)', tick: TEXT, tickSize: 4 };
export const MARGIN = { top: 10, right: 16, bottom: 18, left: 4 };
export const CURSOR = { stroke: 'var(--border-strong)' };

export const xLabel = (value: string): object => ({ ...TEXT, value, position: 'insideBottom', offset: -10 });
export const yLabel = (value: string): object => ({
  ...TEXT,
  value,
  angle: -90,
  position: 'insideLeft',
  offset: 8,
  style: { textAnchor: 'middle' },
});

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
