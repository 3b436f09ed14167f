import type { ValueSource } from '../../engine/api';
import { findFormat, isWholeFormat } from '../../engine/formats';
import type { Distribution, DistributionKind } from '../../engine/formats';
import { DISTRIBUTION_CHOICES } from '../data/DistributionControls';
import { printCount } from '../ui';
import type { Choice } from '../ui';

export const SOURCE_CHOICES: readonly Choice<ValueSource['kind']>[] = [
  { value: 'automatic', label: 'Automatic' },
  ...DISTRIBUTION_CHOICES,
  { value: 'every-code', label: 'Every code' },
  { value: 'data', label: 'Paste or file' },
];

/** A standard distribution would give an integer type only a few values, so it starts wider there. */
export function startDistribution(kind: DistributionKind, previous: ValueSource, formatName = ''): Distribution {
  if (kind === 'constant') return { kind, center: 1, spread: 0 };
  if ('spread' in previous && previous.kind !== 'constant') return { ...previous, kind };
  const format = findFormat(formatName);
  const isWhole = isWholeFormat(format);
  const spread = isWhole ? Math.min(32, (format.max + 1) / 4) : 1;
  const isUnsigned = format?.signed === false && kind !== 'log-normal';
  return { kind, center: isUnsigned ? (isWhole ? 2 : 4) * spread : 0, spread };
}

export function describeCodes(formatName: string, count: number): string {
  const bits = findFormat(formatName)?.bits ?? 0;
  const codes = `${bits > 16 ? `2^${bits}` : printCount(2 ** bits)} codes of ${formatName}`;
  if (count < 2 ** bits) return `The ${codes} do not all fit, so these are ${printCount(count)} evenly spaced ones.`;
  return `The ${codes} in order${count > 2 ** bits ? ', repeated' : ''}.`;
}
