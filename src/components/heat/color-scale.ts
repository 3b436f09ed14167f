import type { Extent } from '../../engine/api';
import { clamp } from '../../engine/formats';
import type { Theme } from '../../state/theme';

export interface ColorScale {
  readonly palette: 'sequential' | 'diverging';
  /** Where a finite number lies on the palette, from 0 to 1. */
  readonly position: (value: number) => number;
  /** The numbers that the legend names. */
  readonly ticks: readonly number[];
}

/** Lightness alone orders each ramp, and blue against orange survives every common colour blindness. */
const STOPS = {
  light: {
    sequential: ['#f3f1d8', '#b4dfb6', '#55b9c0', '#2482b8', '#2b449c', '#141a52'],
    diverging: ['#0d2f6b', '#1f63b0', '#4f9bd5', '#a2cbe8', '#f1f1ef', '#f9c58d', '#ee8a3c', '#c8501a', '#77230b'],
  },
  dark: {
    sequential: ['#262a45', '#35478c', '#2f7ba6', '#3aaea9', '#96d9a4', '#f3f1c4'],
    diverging: ['#d3ecff', '#7dbdf5', '#3a87d6', '#27558f', '#252932', '#86481f', '#d4712a', '#f7a95c', '#ffe6bd'],
  },
} as const;

const SHADES = 255;

const channelsOf = (hex: string): number[] => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

export interface Shade {
  readonly fill: string;
  /** Black or white, whichever reads better on it. */
  readonly ink: string;
}

function shadeAt(stops: readonly string[], position: number): Shade {
  const along = position * (stops.length - 1);
  const first = Math.min(Math.floor(along), stops.length - 2);
  const to = channelsOf(stops[first + 1]!);
  const channels = channelsOf(stops[first]!).map((from, i) => Math.round(from + (to[i]! - from) * (along - first)));
  const [red, green, blue] = channels.map((channel) => (channel / 255) ** 2.2);
  const luminance = 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
  return { fill: `rgb(${channels.join(' ')})`, ink: luminance > 0.18 ? '#000' : '#fff' };
}

const ramps = new Map<readonly string[], Shade[]>();

export function shadeOf({ palette, position }: ColorScale, theme: Theme, value: number): Shade {
  const stops = STOPS[theme][palette];
  const ramp = ramps.get(stops) ?? Array.from({ length: SHADES }, (_, i) => shadeAt(stops, i / (SHADES - 1)));
  ramps.set(stops, ramp);
  return ramp[Math.round(clamp(position(value), 0, 1) * (SHADES - 1))]!;
}

export function gradientOf({ palette }: ColorScale, theme: Theme): string {
  return `linear-gradient(to right, ${STOPS[theme][palette].join(', ')})`;
}

export function sequentialScale(min: number, max: number): ColorScale {
  if (min === max) return { palette: 'sequential', position: () => (max === 0 ? 0 : 0.5), ticks: [max] };
  return { palette: 'sequential', position: (x) => (x - min) / (max - min), ticks: [min, min / 2 + max / 2, max] };
}

/** Centred on zero. */
function divergingScale(reach: number): ColorScale {
  if (reach === 0) return { palette: 'diverging', position: () => 0.5, ticks: [0] };
  const ticks = [-reach, -reach / 2, 0, reach / 2, reach];
  return { palette: 'diverging', position: (x) => 0.5 + x / reach / 2, ticks };
}

/** Square roots keep quiet parts visible beside loud ones. */
function rootScale(min: number, max: number): ColorScale {
  const position = (x: number): number => Math.sqrt((x - min) / (max - min));
  return { palette: 'sequential', position, ticks: [min, min + (max - min) / 4, max] };
}

function signedRootScale(reach: number): ColorScale {
  const position = (x: number): number => 0.5 + (Math.sign(x) * Math.sqrt(Math.abs(x) / reach)) / 2;
  return { palette: 'diverging', position, ticks: [-reach, -reach / 4, 0, reach / 4, reach] };
}

/** How far below the largest magnitude a logarithmic scale still tells numbers apart. */
const LOG_DEPTH = 2 ** -12;

/** Logarithmic in the magnitude, and linear close to zero. */
function logScale(reach: number, smallest: number, isSigned: boolean): ColorScale {
  const knee = Math.max(smallest, reach * LOG_DEPTH);
  const top = Math.asinh(reach / knee);
  const share = (x: number): number => Math.asinh(x / knee) / top;
  const middle = Number((knee * Math.sinh(top / 2)).toPrecision(1));
  return isSigned
    ? { palette: 'diverging', position: (x) => 0.5 + share(x) / 2, ticks: [-reach, -middle, 0, middle, reach] }
    : { palette: 'sequential', position: share, ticks: [0, middle, reach] };
}

/** Diverging if any number is negative, unless `isSigned` says otherwise. */
export function scaleFor(
  { min, max, smallest }: Extent,
  spacing: 'linear' | 'sqrt' | 'log' = 'linear',
  isSigned = min < 0,
): ColorScale {
  const reach = Math.max(-min, max);
  if (spacing === 'log' && min < max) return logScale(reach, smallest, isSigned);
  const linear = isSigned ? divergingScale(reach) : sequentialScale(min, max);
  if (spacing === 'linear' || linear.ticks.length === 1) return linear;
  return isSigned ? signedRootScale(reach) : rootScale(min, max);
}
