// Changes to the user's own formats. Views know a format by its name, so they follow it here.
import type { Formats } from '../engine/api';
import { ownRowIds } from '../engine/api/constants';
import type { FloatFields } from '../engine/formats';
import type { Scene } from './document';
import { DEFAULT_COMPARE_VIEW } from './views/compare';
import { DEFAULT_FORMATS_VIEW } from './views/formats';

type FormatUsers = Pick<Scene, 'ownFormats' | 'plan' | 'views'>;

/**
 * Puts `next` in the place of the format called `name`. With no `next` the format is removed: a custom block format
 * that is built on it goes too, and the other views return to their defaults.
 */
export function replaceOwnFormat(
  { ownFormats, plan, views }: FormatUsers,
  name: string,
  next?: FloatFields,
): FormatUsers {
  const { formats, compare } = views;
  const { custom, kernel } = compare;
  const after = ownFormats.flatMap((fields) => (fields.name === name ? (next ?? []) : fields));
  const follow = (used: string, fallback: string): string => (used === name ? (next?.name ?? fallback) : used);
  const followRow = (row: string): string | null => {
    const owner = ownFormats.find((fields) => ownRowIds(fields.name, ownFormats).includes(row));
    if (!owner) return row;
    const successor = owner.name === name ? next : owner;
    const variant = ownRowIds(owner.name, ownFormats).indexOf(row);
    return successor ? ownRowIds(successor.name, after)[variant]! : null;
  };
  const followFormats = <Given extends Formats>(given: Given): Given => ({
    ...given,
    weights: given.weights && followRow(given.weights),
    activations: given.activations && followRow(given.activations),
  });
  return {
    ownFormats: after,
    plan: plan && {
      ...followFormats(plan),
      layers: plan.layers.map(followFormats),
      ownFormats: plan.ownFormats.flatMap((fields) => (fields.name === name ? (next ?? []) : fields)),
    },
    views: {
      ...views,
      formats: { ...formats, format: follow(formats.format, DEFAULT_FORMATS_VIEW.format) },
      compare: {
        ...compare,
        row: followRow(compare.row) ?? DEFAULT_COMPARE_VIEW.row,
        custom: custom?.element === name ? (next ? { ...custom, element: next.name } : null) : custom,
        kernel: { ...kernel, element: follow(kernel.element, DEFAULT_COMPARE_VIEW.kernel.element) },
      },
    },
  };
}
