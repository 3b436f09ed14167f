// All that a link or a saved document holds. Stored data follows this schema, so a change to it needs a new
// version and a migration in stored.ts, unless it adds a field with a default.
import * as z from 'zod/mini';
import { DEFAULT_RUN_SETTINGS } from '../engine/api/constants';
import { DEFAULT_BLOCKS_VIEW, blocksView } from './views/blocks';
import { DEFAULT_COMPARE_VIEW, compareView } from './views/compare';
import { DEFAULT_DIFF_VIEW, diffView } from './views/diff';
import { DEFAULT_FORMATS_VIEW, formatsView } from './views/formats';
import { DEFAULT_INPUTS_VIEW } from './views/inputs';
import { DEFAULT_MODEL_VIEW, modelView } from './views/model';
import { naturalNumber } from './views/natural-number';
import { ownFormats } from './views/own-formats';
import { pinnedRun, runFields } from './views/pinned';
import { DEFAULT_SCALING_VIEW, scalingView } from './views/scaling';
import { DEFAULT_TARGET_VIEW, targetSetting, targetView } from './views/target';
import { DEFAULT_VALUES_VIEW, valuesView } from './views/values';

const PANEL_IDS = ['values', 'blocks', 'diff', 'model', 'target', 'formats', 'scaling', 'compare'] as const;
export type PanelId = (typeof PANEL_IDS)[number];

/** One view of a program: all that is on screen, and what a step captures. */
const sceneSchema = z.object({
  ...runFields,
  target: targetSetting,
  ownFormats,
  pinned: z._default(z.nullable(pinnedRun), null),
  /** What is null, or not in the program, is chosen for the user. `element` is a flat index. */
  selection: z.object({ functionId: z.nullable(z.string()), valueId: z.nullable(z.string()), element: naturalNumber }),
  panel: z.enum(PANEL_IDS),
  isEditorFolded: z._default(z.boolean(), false),
  lowerPane: z.enum(['problems', 'inputs']),
  views: z.object({
    values: valuesView,
    formats: formatsView,
    blocks: blocksView,
    scaling: scalingView,
    compare: compareView,
    target: targetView,
    diff: z._default(diffView, DEFAULT_DIFF_VIEW),
    model: z._default(modelView, DEFAULT_MODEL_VIEW),
  }),
});

export const TEXT_LIMITS = { title: 200, notes: 20_000 };
export const MOST_STEPS = 100;

const title = z.string().check(z.maxLength(TEXT_LIMITS.title));
const markdown = z.string().check(z.maxLength(TEXT_LIMITS.notes));

const stepSchema = z.object({
  title,
  notes: markdown,
  /** Until the answer is revealed the panel is veiled, and with `hidesVerdict` the diagnostics too. */
  question: z.nullable(z.object({ prompt: markdown, answer: markdown, hidesVerdict: z.boolean() })),
  scene: sceneSchema,
  /** The scene as it was left, if it was changed. The present step has none: its changes are the document's scene. */
  draft: z.nullable(sceneSchema),
});

export const documentSchema = z
  .object({
    title,
    notes: markdown,
    ...sceneSchema.shape,
    steps: z.array(stepSchema).check(z.maxLength(MOST_STEPS)),
    /** The index of the present step; zero if there are none. */
    step: naturalNumber,
  })
  .check(z.refine(({ step, steps }) => step < Math.max(1, steps.length), { path: ['step'] }));

export type Scene = z.infer<typeof sceneSchema>;
export type WalkthroughStep = z.infer<typeof stepSchema>;
export type Document = z.infer<typeof documentSchema>;
export type Selection = Scene['selection'];
export type Views = Scene['views'];

type SceneSeed = Partial<Omit<Scene, 'selection' | 'views'>> & {
  selection?: Partial<Selection>;
  views?: { [Panel in PanelId]?: Partial<Views[Panel]> };
};

/** What a step leaves out it takes from the document's seed, never from the step before. */
type StepSeed = SceneSeed & {
  title: string;
  notes?: string;
  question?: { prompt: string; answer: string; hidesVerdict?: boolean };
};

/** What an example, a lesson or a hand-written link gives; the rest takes its defaults. */
export type DocumentSeed = SceneSeed & { source: string; title?: string; notes?: string; steps?: readonly StepSeed[] };

const DEFAULT_SCENE: Scene = {
  source: '',
  ...DEFAULT_RUN_SETTINGS,
  target: { kind: 'from-text' },
  inputs: DEFAULT_INPUTS_VIEW,
  weights: [],
  plan: null,
  ownFormats: [],
  pinned: null,
  selection: { functionId: null, valueId: null, element: 0 },
  panel: 'values',
  isEditorFolded: false,
  lowerPane: 'problems',
  views: {
    values: DEFAULT_VALUES_VIEW,
    formats: DEFAULT_FORMATS_VIEW,
    blocks: DEFAULT_BLOCKS_VIEW,
    scaling: DEFAULT_SCALING_VIEW,
    compare: DEFAULT_COMPARE_VIEW,
    target: DEFAULT_TARGET_VIEW,
    diff: DEFAULT_DIFF_VIEW,
    model: DEFAULT_MODEL_VIEW,
  },
};

function seeded(base: Scene, { selection, views, ...given }: SceneSeed): Scene {
  const merged = PANEL_IDS.map((panel) => [panel, { ...base.views[panel], ...views?.[panel] }]);
  return {
    ...base,
    ...given,
    selection: { ...base.selection, ...selection },
    views: Object.fromEntries(merged) as Views,
  };
}

/** A document with steps opens at the first. */
export function createDocument({ title = '', notes = '', steps: stepSeeds = [], ...seed }: DocumentSeed): Document {
  const base = seeded(DEFAULT_SCENE, seed);
  const steps = stepSeeds.map(({ title, notes = '', question, ...scene }) => ({
    title,
    notes,
    question: question ? { hidesVerdict: false, ...question } : null,
    scene: seeded(base, scene),
    draft: null,
  }));
  return { title, notes, ...(steps[0]?.scene ?? base), steps, step: 0 };
}

export function sceneOf({ title: _title, notes: _notes, steps: _steps, step: _step, ...scene }: Document): Scene {
  return scene;
}
