import type { BlockAxis } from '../../engine/api';
import { WIDEST_ELEMENT } from '../../engine/api/constants';
import { FLOAT_FORMATS } from '../../engine/formats';
import type { FloatFields } from '../../engine/formats';
import type { Choice } from '../ui';

/** `chosen` is listed whatever it is, since a link may name any format, or one that is gone. */
export function elementChoices(ownFormats: readonly FloatFields[], chosen: string, more: string[] = []): string[] {
  const floats = FLOAT_FORMATS.filter(({ bits, signed }) => signed && bits <= WIDEST_ELEMENT).map(({ name }) => name);
  return [...new Set([...floats, ...more, 'mxint8', 'i8', 'i4', ...ownFormats.map(({ name }) => name), chosen])];
}

export function axisChoices(shape: readonly number[]): Choice<string>[] {
  const earlier = shape.slice(0, -1).map((size, axis) => ({ value: String(axis), label: `axis ${axis} (${size})` }));
  return [
    { value: '-1', label: `last axis (${shape.at(-1) ?? 1})` },
    ...earlier,
    { value: 'flat', label: 'flattened' },
  ];
}

export const parseAxis = (value: string): BlockAxis => (value === 'flat' ? value : Number(value));
