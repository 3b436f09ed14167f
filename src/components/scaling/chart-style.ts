// Gives Recharts the look of the other charts.

/** In rem, so that it grows in presenter mode. */
const TEXT = { fill: 'var(--text-muted)', fontSize: '0.6875rem' };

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
