// Measuring, sweeping, searching and exporting plans. Workers load this file only when it is first needed.
import { writePlan } from '../analysis/model/planned-program';
import type { Draft } from '../analysis/model/planned-program';
import { QualityMeter, labelsOf, runBatch } from '../analysis/model/quality';
import type { Labels, Quality } from '../analysis/model/quality';
import { samplesFor, tensorNamed } from '../analysis/model/samples';
import type { Batch, SampleSet, StoredTensor } from '../analysis/model/samples';
import { meetsBound, searchPlans } from '../analysis/model/search';
import type { PlanPoint, QualityBound } from '../analysis/model/search';
import type { Size } from '../analysis/model/size';
import { plannedSize, subjectOf } from '../analysis/model/subject';
import type { Subject } from '../analysis/model/subject';
import { sweep, sweptLayers } from '../analysis/model/sweep';
import type { SweepCell, SweepChoices } from '../analysis/model/sweep';
import { INDEX_ORDER } from '../formats';
import { EMPTY_PLAN, ValueStore, atShare, haveSameCodes, releaseOf } from '../run';
import type { DataByHash, Job, Plan, RunRequest } from '../run';
import { requirementsOf } from '../target';
import { EvaluationError } from '../tensor';
import { findScheme } from '../tensor/quantize';

export type { PlanPoint, Quality, QualityBound, StoredTensor, SweepCell, SweepChoices };

export type PlanTask =
  | { readonly kind: 'measure' | 'export'; readonly plan: Plan }
  | ({ readonly kind: 'sweep' } & SweepChoices)
  | ({ readonly kind: 'search'; readonly bound: QualityBound } & SweepChoices);

export interface PlanQuestion {
  readonly request: RunRequest;
  /** Each for the argument of that name or position, with the samples along its leading axis. */
  readonly samples: readonly { readonly argument: string; readonly data: StoredTensor }[];
  readonly labels: StoredTensor | null;
  /** How many are drawn where there are none. */
  readonly seeded: number;
  readonly task: PlanTask;
}

export interface FoundPlan extends PlanPoint {
  /** On samples that the search did not use; null where there were too few to keep any back. */
  readonly check: { readonly quality: Quality; readonly meets: boolean } | null;
}

export interface PlannedProgram {
  /** With the references to large constants that the request's text has. */
  readonly text: string;
  /** How many layers have a format, and how many of them take the narrow operands themselves. */
  readonly planned: number;
  readonly native: number;
}

/** The samples come first. */
export type PlanEvent =
  | { readonly samples: Pick<SampleSet, 'origin' | 'count' | 'notes'> }
  | { readonly measured: { readonly quality: Quality; readonly size: Size; readonly sizeBefore: Size } }
  | { readonly cells: readonly SweepCell[] }
  | { readonly point: PlanPoint }
  | { readonly found: FoundPlan }
  | { readonly program: PlannedProgram };

/** A layer that no target accepts with narrow operands gets casts instead. */
function draftFor({ request }: Subject, plan: Plan): Draft {
  // A chip adds narrow products otherwise than the wide ones that the plan gives it.
  if (request.sums !== INDEX_ORDER) return writePlan(request, plan, null);
  const draft = writePlan(request, plan, new Set());
  const unmet = requirementsOf(draft.module, releaseOf(request.release)).filter(
    ({ alternatives }) => alternatives.length === 0,
  );
  const places = new Set(unmet.flatMap(({ causes }) => causes.map(({ span }) => span.start)));
  const refused = draft.native.filter(({ op }) => places.has(op.nameSpan.start));
  return refused.length > 0 ? writePlan(request, plan, new Set(refused.map(({ layer }) => layer))) : draft;
}

/** Runs what it wrote, so that no program is handed out that gives other bits than the plan. */
function* exportProgram(subject: Subject, plan: Plan, batch: Batch, store: ValueStore): Job<PlannedProgram> {
  const drafts = [() => draftFor(subject, plan), () => writePlan(subject.request, plan, null)];
  let expected;
  for (const makeDraft of drafts) {
    const { text, native, planned } = makeDraft();
    expected ??= yield* runBatch(batch, plan, store);
    // The text holds one piece, in which a function's id is its name.
    const { name } = subject.entry;
    const own = batch.request.inputs!.arguments.filter(({ functionId }) => functionId === subject.entry.id);
    const inputs = { arguments: own.map((setting) => ({ ...setting, functionId: name })) };
    const results = yield* runBatch(
      { ...batch, request: { ...batch.request, source: text, functionId: name, inputs } },
      null,
      store,
    );
    if (expected.every((tensor, i) => haveSameCodes(tensor, results[i]!)))
      return { text, native: native.length, planned };
  }
  throw new EvaluationError(
    "with the plan written in, the program's results differ from the plan's, so it is not exported",
  );
}

/** Half of the user's samples are kept back for the check. Seeded ones are checked on as many more. */
function* findPlan(
  subject: Subject,
  { bound, ...choices }: Extract<PlanTask, { kind: 'search' }>,
  { origin, count, step, batches }: SampleSet,
  setting: { labels: Labels | undefined; store: ValueStore },
  emit: (event: PlanEvent) => void,
): Job<FoundPlan> {
  const [used, end] = origin === 'seeded' ? [count, 2 * count] : [step * Math.ceil(count / step / 2), count];
  const point = yield* searchPlans(subject, choices, bound, { ...setting, batches: batches(0, used) }, (found) =>
    emit({ point: found }),
  );
  if (used === end) return { ...point, check: null };
  const quality = yield* atShare(
    0.98,
    new QualityMeter(batches(used, end), setting.labels, setting.store).measure(point.plan),
  );
  return { ...point, check: { quality, meets: meetsBound(quality, bound) } };
}

/** Throws an `EvaluationError` that says what is wrong with the model, the plan or the samples. */
export function* answerPlanQuestion(
  question: PlanQuestion,
  data: DataByHash,
  emit: (event: PlanEvent) => void,
): Job<void> {
  const { task } = question;
  const subject = subjectOf(question.request, data);
  if ('formats' in task) {
    for (const format of task.formats) findScheme(format, task);
    if (sweptLayers(subject, task.operands).length === 0)
      throw new EvaluationError(`no layer of @${subject.entry.name} has ${task.operands}`);
  }
  const size = 'plan' in task ? plannedSize(subject, task.plan) : undefined;
  const given = new Map(question.samples.map(({ argument, data: stored }) => [argument, tensorNamed(stored, data)]));
  const samples = samplesFor(subject, given, question.seeded);
  const { origin, count, notes } = samples;
  if (question.labels && origin === 'seeded') throw new EvaluationError('there are labels, but no samples for them');
  const labels = question.labels ? labelsOf(tensorNamed(question.labels, data), samples.given) : undefined;
  emit({ samples: { origin, count, notes } });
  const store = new ValueStore();
  switch (task.kind) {
    case 'measure': {
      const quality = yield* new QualityMeter(samples.batches(0, count), labels, store).measure(task.plan);
      return emit({ measured: { quality, size: size!, sizeBefore: plannedSize(subject, EMPTY_PLAN) } });
    }
    case 'sweep':
      yield* sweep(subject, task, { batches: samples.batches(0, count), labels, store }, (cells) => emit({ cells }));
      return;
    case 'search':
      return emit({ found: yield* findPlan(subject, task, samples, { labels, store }, emit) });
    case 'export':
      return emit({ program: yield* exportProgram(subject, task.plan, samples.batches(0, samples.step)[0]!, store) });
  }
}
