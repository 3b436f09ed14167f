// All that a link or a saved document holds. Stored data follows this schema, so a change to it needs a new
// version and a migration in stored.ts, unless it adds a field with a default.
import * as z from 'zod/mini';
import {
  DEFAULT_RELEASE,
  LIMITS,
  RELEASE_IDS,
  SCALE_READINGS,
  TOSA_LEVELS,
  TOSA_VERSIONS,
} from '../engine/api/constants';
import { DEFAULT_BLOCKS_VIEW, blocksView } from './views/blocks';
import { DEFAULT_COMPARE_VIEW, compareView } from './views/compare';
import { DEFAULT_FORMATS_VIEW, formatsView } from './views/formats';
import { DEFAULT_INPUTS_VIEW, inputsView } from './views/inputs';
import { ownFormats } from './views/own-formats';
import { DEFAULT_SCALING_VIEW, scalingView } from './views/scaling';
import { DEFAULT_TARGET_VIEW, targetView } from './views/target';
import { DEFAULT_VALUES_VIEW, valuesView } from './views/values';

export const PANEL_IDS = ['values', 'formats', 'blocks', 'scaling', 'compare', 'target'] as const;
export type PanelId = (typeof PANEL_IDS)[number];

const targetSetting = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('from-text') }),
  z.object({ kind: z.literal('none') }),
  z.object({
    kind: z.literal('chosen'),
    target: z.object({
      version: z.enum(TOSA_VERSIONS),
      level: z.enum(TOSA_LEVELS),
      profiles: z.readonly(z.array(z.string())),
      extensions: z.readonly(z.array(z.string())),
    }),
    options: z.object({ strict: z.boolean(), allowInvalidTypes: z.boolean(), checkSignatures: z.boolean() }),
  }),
]);

const naturalNumber = z.int().check(z.gte(0));

export const documentSchema = z.object({
  source: z.string().check(z.maxLength(LIMITS.sourceLength)),
  release: z.enum(RELEASE_IDS),
  target: targetSetting,
  scaleReading: z.enum(SCALE_READINGS),
  seed: naturalNumber,
  inputs: inputsView,
  ownFormats,
  /** What is null, or not in the program, is chosen for the user. `element` is a flat index. */
  selection: z.object({ functionId: z.nullable(z.string()), valueId: z.nullable(z.string()), element: naturalNumber }),
  panel: z.enum(PANEL_IDS),
  lowerPane: z.enum(['problems', 'inputs']),
  views: z.object({
    values: valuesView,
    formats: formatsView,
    blocks: blocksView,
    scaling: scalingView,
    compare: compareView,
    target: targetView,
  }),
});

export type Document = z.infer<typeof documentSchema>;
export type Selection = Document['selection'];
export type Views = Document['views'];

/** What an example or a hand-written link gives; the rest takes its defaults. */
export type DocumentSeed = Pick<Document, 'source'> &
  Partial<Omit<Document, 'selection' | 'views'>> & {
    selection?: Partial<Selection>;
    views?: { [Panel in PanelId]?: Partial<Views[Panel]> };
  };

export function createDocument({ selection, views, ...given }: DocumentSeed): Document {
  return {
    release: DEFAULT_RELEASE,
    target: { kind: 'from-text' },
    scaleReading: 'value',
    seed: 0,
    inputs: DEFAULT_INPUTS_VIEW,
    ownFormats: [],
    panel: 'values',
    lowerPane: 'problems',
    ...given,
    selection: { functionId: null, valueId: null, element: 0, ...selection },
    views: {
      values: { ...DEFAULT_VALUES_VIEW, ...views?.values },
      formats: { ...DEFAULT_FORMATS_VIEW, ...views?.formats },
      blocks: { ...DEFAULT_BLOCKS_VIEW, ...views?.blocks },
      scaling: { ...DEFAULT_SCALING_VIEW, ...views?.scaling },
      compare: { ...DEFAULT_COMPARE_VIEW, ...views?.compare },
      target: { ...DEFAULT_TARGET_VIEW, ...views?.target },
    },
  };
}
