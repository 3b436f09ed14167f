// A plan as plain data, and changes to it. The page imports this file, so it must not bring in the rest of the engine.
import type { FloatFields } from '../../formats';

export const ROLES = ['weights', 'activations'] as const;
export type Role = (typeof ROLES)[number];

/** Each is a row of Compare, written `ID` or `ID/RULE`; null leaves the operand as it is. */
export type Formats = Readonly<Record<Role, string | null>>;

export interface LayerKey {
  /** The name of its result, such as `%12`; in a called function, `%12@callee`. */
  readonly layer: string;
  /** From its location. */
  readonly name: string | null;
}

export interface LayerPlan extends LayerKey, Formats {}

/** Its own formats are those of every layer that `layers` does not list. */
export interface Plan extends Formats {
  readonly layers: readonly LayerPlan[];
  /** The user's own formats, so that a plan means the same wherever it is taken. */
  readonly ownFormats: readonly FloatFields[];
}

export const UNCHANGED: Formats = { weights: null, activations: null };
export const EMPTY_PLAN: Plan = { ...UNCHANGED, layers: [], ownFormats: [] };

export const OPERAND_CHOICES = ['both', ...ROLES] as const;
export type Operands = (typeof OPERAND_CHOICES)[number];

export const formatsFor = (format: string | null, operands: Operands = 'both'): Formats => ({
  weights: operands === 'activations' ? null : format,
  activations: operands === 'weights' ? null : format,
});

export const uniformPlan = (formats: Formats, ownFormats: readonly FloatFields[] = []): Plan => ({
  weights: formats.weights,
  activations: formats.activations,
  layers: [],
  ownFormats,
});

/** Such a name changes with edits elsewhere, so it tells nothing of which layer is meant. */
const isPosition = (name: string): boolean => /:\d+:\d+$/.test(name);

/**
 * The layer that each entry means, if there is one. Exporters number results afresh, so a name from a location counts
 * for more than a result's name. `functionName` is that of the function that is run.
 */
export function matchLayers<Layer extends LayerKey>(
  entries: readonly LayerKey[],
  layers: readonly Layer[],
  functionName?: string,
): (Layer | undefined)[] {
  const byResult = new Map(layers.map((layer) => [layer.layer, layer]));
  const byName = new Map<string | null, Layer[]>();
  for (const layer of layers) if (!byName.get(layer.name)?.push(layer)) byName.set(layer.name, [layer]);
  return entries.map(({ layer: written, name }) => {
    const result = written.replace(/^%?/, '%');
    const found = byResult.get(result) ?? byResult.get(result.replace(`@${functionName}`, ''));
    const namesakes = byName.get(name ?? written) ?? [];
    if (name === null) return found ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    if (isPosition(name) || found?.name === name) return found;
    if (namesakes.length === 1) return namesakes[0];
    return found?.name === null && namesakes.length === 0 ? found : undefined;
  });
}

/** What a plan gives each layer. */
export function formatsOfLayers(plan: Plan | null, layers: readonly LayerKey[], functionName?: string): Formats[] {
  const matched = matchLayers(plan?.layers ?? [], layers, functionName);
  const listed = new Map(matched.map((layer, i) => [layer, plan!.layers[i]!]));
  return layers.map((layer) => {
    const { weights, activations } = listed.get(layer) ?? plan ?? UNCHANGED;
    return { weights, activations };
  });
}

/** Changes the formats of the `chosen` among all `layers`. Entries for layers that are gone stay as they are. */
export function withFormats(
  plan: Plan | null,
  layers: readonly LayerKey[],
  chosen: readonly string[],
  change: Partial<Formats>,
): Plan {
  const base = plan ?? EMPTY_PLAN;
  const [before, matched, wanted] = [formatsOfLayers(base, layers), matchLayers(base.layers, layers), new Set(chosen)];
  const entries = layers.map(({ layer, name }, i) => ({
    layer,
    name,
    ...before[i]!,
    ...(wanted.has(layer) && change),
  }));
  const exceptions = entries.filter((entry) => ROLES.some((role) => entry[role] !== base[role]));
  return { ...base, layers: [...exceptions, ...base.layers.filter((_, i) => !matched[i])] };
}

export function formatsIn(plan: Plan | null | undefined): string[] {
  const all = plan ? [plan, ...plan.layers].flatMap((formats) => ROLES.flatMap((role) => formats[role] ?? [])) : [];
  return [...new Set(all)];
}

/** Such as "weights mxfp4/tosa, 2 layers otherwise". */
export function describePlan(plan: Plan | null | undefined): string {
  if (!plan || formatsIn(plan).length === 0) return 'none';
  const { weights, activations, layers } = plan;
  const count = `${layers.length} ${layers.length === 1 ? 'layer' : 'layers'}`;
  if (weights === null && activations === null) return `${count} in ${formatsIn(plan).join(', ')}`;
  const usual =
    weights === activations ? [weights] : ROLES.flatMap((role) => (plan[role] ? `${role} ${plan[role]}` : []));
  return [...usual, ...(layers.length > 0 ? [`${count} otherwise`] : [])].join(', ');
}

export const describeLayer = ({ layer, name }: LayerKey): string => (name === null ? layer : `${layer} (${name})`);

/** As a file or a script gives one. What a layer's entry leaves out is the plan's own. */
export interface PlanInput extends Partial<Formats> {
  readonly layers?: readonly (Pick<LayerPlan, 'layer'> & Partial<LayerPlan>)[];
  readonly ownFormats?: readonly FloatFields[];
}

export function completePlan({ weights = null, activations = null, layers = [], ownFormats = [] }: PlanInput): Plan {
  const complete = (entry: (typeof layers)[number]): LayerPlan => ({
    layer: entry.layer,
    name: entry.name ?? null,
    weights: entry.weights === undefined ? weights : entry.weights,
    activations: entry.activations === undefined ? activations : entry.activations,
  });
  return { weights, activations, layers: layers.map(complete), ownFormats };
}
