// Looks for the smallest plan that keeps a model's quality. The sweep only guides it: every point is a real run.
import { atShare, formatsFor, uniformPlan } from '../../run';
import type { Job, Layer, Plan, ValueStore } from '../../run';
import { EvaluationError } from '../../tensor';
import { QualityMeter } from './quality';
import type { Labels, Quality } from './quality';
import type { Batch } from './samples';
import type { Size } from './size';
import { plannedSize } from './subject';
import type { Subject } from './subject';
import { planOfOne, sweep, sweptLayers } from './sweep';
import type { SweepCell, SweepChoices } from './sweep';

export interface QualityBound {
  readonly figure: 'qsnr' | 'agreement';
  /** In dB, or a share. */
  readonly least: number;
}

export interface PlanPoint {
  readonly plan: Plan;
  readonly size: Size;
  readonly quality: Quality;
  readonly meets: boolean;
  /** All layers have one format, or none has any. */
  readonly isUniform: boolean;
}

export const meetsBound = (quality: Quality, { figure, least }: QualityBound): boolean =>
  (quality[figure] ?? -1) >= least;

/** A format for one layer, with the share of the results' energy that it alone turns into noise. */
interface Option {
  readonly format: string | null;
  readonly bytes: number;
  readonly noise: number;
}

/** For each layer, an index into its options. */
type Choice = readonly number[];

/** From the smallest on, and only those with less noise than every smaller one. The last leaves the layer alone. */
function optionsOf(subject: Subject, layer: Layer, choices: SweepChoices, cells: readonly SweepCell[]): Option[] {
  const option = (format: string | null, qsnr: number): Option => ({
    format,
    bytes: plannedSize(subject, planOfOne(layer, format, choices), [layer]).bytes,
    noise: Math.min(1e6, 10 ** (-qsnr / 10)),
  });
  const own = cells.filter((cell) => cell.layer === layer.layer).map(({ format, qsnr }) => option(format, qsnr));
  const all = [option(null, Infinity), ...own].sort((a, b) => a.bytes - b.bytes || a.noise - b.noise);
  return all.filter(({ noise }, i) => all.slice(0, i).every((smaller) => noise < smaller.noise));
}

/** From the smallest plan to the exact one, each step widening the layer that sheds the most noise for its bytes. */
function greedyPath(options: readonly (readonly Option[])[]): Choice[] {
  const path = [options.map(() => 0)];
  for (;;) {
    const last = path.at(-1)!;
    let best: { layer: number; to: number; gain: number } | undefined;
    options.forEach((list, layer) => {
      const from = list[last[layer]!]!;
      for (let to = last[layer]! + 1; to < list.length; to++) {
        const gain = (from.noise - list[to]!.noise) / (list[to]!.bytes - from.bytes);
        if (!best || gain > best.gain) best = { layer, to, gain };
      }
    });
    if (!best) return path;
    path.push(last.with(best.layer, best.to));
  }
}

/** The commonest format is the plan's own, so that it lists few layers. */
function planOf(
  layers: readonly Layer[],
  formats: readonly (string | null)[],
  { operands, ownFormats }: SweepChoices,
): Plan {
  const countOf = (format: string | null): number => formats.filter((other) => other === format).length;
  const usual = [...new Set(formats)].reduce((a, b) => (countOf(b) > countOf(a) ? b : a));
  const listed = layers.flatMap(({ layer, name }, i) =>
    formats[i] === usual ? [] : { layer, name, ...formatsFor(formats[i]!, operands) },
  );
  return { ...uniformPlan(formatsFor(usual, operands), ownFormats), layers: listed };
}

/** Points along the path that are run for the chart's sake, and changes of one layer that are tried at the end. */
const [CHARTED, MOST_REFINEMENTS] = [6, 24];
/** A change is worth a run if its predicted noise is within this factor of a plan's that met the bound. */
const HOPE = 2;
const SWEEP_SHARE = 0.5;

/** Gives the smallest point that meets the bound. The plan that changes nothing always does. */
export function* searchPlans(
  subject: Subject,
  choices: SweepChoices,
  bound: QualityBound,
  setting: { batches: readonly Batch[]; labels: Labels | undefined; store: ValueStore },
  onPoint: (point: PlanPoint) => void,
): Job<PlanPoint> {
  const layers = sweptLayers(subject, choices.operands);
  const meter = new QualityMeter(setting.batches, setting.labels, setting.store);
  const points = new Map<string, PlanPoint>();
  let share = 0;
  function* run(formats: readonly (string | null)[]): Job<PlanPoint> {
    const key = JSON.stringify(formats);
    if (points.has(key)) return points.get(key)!;
    const plan = planOf(layers, formats, choices);
    const size = plannedSize(subject, plan);
    const quality = yield* atShare(share, meter.measure(plan));
    if (quality[bound.figure] === null)
      throw new EvaluationError('the first result has no classes to agree on; bound the QSNR instead');
    const point = { plan, size, quality, meets: meetsBound(quality, bound), isUniform: plan.layers.length === 0 };
    points.set(key, point);
    onPoint(point);
    if (share > 0) share += (1 - share) / 16;
    return point;
  }
  for (const format of [null, ...choices.formats]) yield* run(layers.map(() => format));
  const cells = yield* atShare(
    0,
    sweep(subject, choices, setting, () => {}),
    SWEEP_SHARE,
  );
  share = SWEEP_SHARE;
  const options = layers.map((layer) => optionsOf(subject, layer, choices, cells));
  const runChoice = (choice: Choice): Job<PlanPoint> =>
    run(choice.map((option, layer) => options[layer]![option]!.format));
  const total = (choice: Choice, field: 'bytes' | 'noise'): number =>
    choice.reduce((sum, option, layer) => sum + options[layer]![option]![field], 0);

  const path = greedyPath(options);
  let [low, high] = [-1, path.length - 1];
  for (let i = 0; i < CHARTED; i++) {
    const place = Math.floor((i * path.length) / CHARTED);
    if ((yield* runChoice(path[place]!)).meets) high = Math.min(high, place);
    else if (place < high) low = place;
  }
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((yield* runChoice(path[middle]!)).meets) high = middle;
    else low = middle;
  }

  // The last step may have been a large one, which leaves room to narrow other layers again, or to take small steps instead.
  let best = path[high]!;
  const tried = new Set<string>();
  const neighbours = (choice: Choice): Choice[] =>
    options.flatMap((list, layer) => list.map((_, option) => choice.with(layer, option)));
  for (let i = 0; i < MOST_REFINEMENTS; i++) {
    const [bytes, noise] = [total(best, 'bytes'), total(best, 'noise')];
    const room = bound.figure === 'qsnr' ? Math.max(noise, 10 ** (-bound.least / 10)) * Math.sqrt(HOPE) : noise * HOPE;
    const [next] = [...neighbours(best), ...(path[low] ? neighbours(path[low]!) : [])]
      .filter((choice) => total(choice, 'bytes') < bytes && total(choice, 'noise') <= room && !tried.has(choice.join()))
      .sort((a, b) => total(a, 'bytes') - total(b, 'bytes'));
    if (!next) break;
    tried.add(next.join());
    if ((yield* runChoice(next)).meets) best = next;
  }
  const meeting = [...points.values()].filter(({ meets }) => meets);
  return meeting.sort((a, b) => a.size.bytes - b.size.bytes || b.quality.qsnr - a.quality.qsnr)[0]!;
}
