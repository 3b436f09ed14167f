// Sweeps and plans for the command line and the library, on top of the questions that the page asks.
import { modelLayers } from '../analysis/model/layers';
import type { LayerSummary } from '../analysis/model/layers';
import type { Size } from '../analysis/model/size';
import { subjectOf } from '../analysis/model/subject';
import type { PlainTensor } from '../data';
import { liftText } from '../data/lift';
import type { LiftedText, ProgramText } from '../data/lift';
import type { FloatFields } from '../formats';
import {
  OPERAND_CHOICES,
  OptionError,
  Session,
  completePlan,
  describeStandIns,
  expectedFor,
  findArgument,
  formatsFor,
  notesOnNarrowLayers,
  requireChoice,
  standInsAmong,
  summarizeConstants,
  uniformPlan,
} from '../run';
import type { Job, Operands, Plan, PlanInput, RunRequest } from '../run';
import { answerPlanQuestion } from './plans';
import type { FoundPlan, PlanEvent, PlanQuestion, PlanTask, Quality, StoredTensor, SweepCell } from './plans';
import { requestOf } from './request';
import type { ScriptOptions } from './request';

export interface ModelOptions extends ScriptOptions {
  /** A class for each answer of the first result. */
  readonly labels?: PlainTensor;
  /** How many inputs are drawn for the arguments that have no data. */
  readonly samples?: number;
  readonly operands?: Operands;
  readonly ownFormats?: readonly FloatFields[];
}

export interface SweepLine extends Quality {
  readonly layer: string;
  readonly name: string | null;
  readonly op: string;
  readonly format: string;
}

export interface QuantizeOptions extends ModelOptions {
  readonly plan?: PlanInput;
  /** One for all layers; or, with a bound, those that the search may use. */
  readonly formats?: readonly string[];
  readonly minQsnr?: number;
  /** A share, from 0 to 1. */
  readonly minAgreement?: number;
}

export interface Quantized {
  readonly plan: Plan;
  readonly size: Size;
  readonly quality: Quality;
  /** Of a plan that was searched for. */
  readonly check?: FoundPlan['check'];
}

/** A model with its samples, as a script gives them. */
export class ScriptedModel {
  /** What the figures rest on. */
  readonly notes = new Set<string>();
  private readonly question: Omit<PlanQuestion, 'task'>;
  private readonly data: Map<string, Uint8Array>;
  private readonly program: LiftedText;
  private readonly choices: { readonly operands: Operands; readonly ownFormats: readonly FloatFields[] };

  constructor(
    text: ProgramText,
    private readonly options: QuantizeOptions,
  ) {
    const {
      functionName,
      inputs = new Map<string, never>(),
      labels,
      samples: seeded = 1,
      operands = 'both',
      ownFormats = [],
    } = options;
    if (!Number.isInteger(seeded) || seeded < 1) throw new OptionError('there must be at least one sample');
    this.program = liftText(text);
    const { request, data } = requestOf(this.program, options);
    this.data = new Map(data);
    const { entry, ops, layers } = subjectOf(request, data, functionName !== undefined);
    const store = (origin: string, { bytes, shape, format }: PlainTensor): StoredTensor => {
      this.data.set(origin, bytes);
      return { sha256: origin, origin, byteLength: bytes.length, shape, format };
    };
    const samples = Array.from(inputs, ([key, read]) => {
      const argument = findArgument(entry.func, key);
      if (!argument) throw new OptionError(`@${entry.name} has no argument ${key}`);
      return {
        argument: key,
        data: store(`the samples for ${key}`, read({ ...expectedFor(argument), count: undefined })),
      };
    });
    this.question = { request, samples, labels: labels ? store('the labels', labels) : null, seeded };
    this.choices = { operands: requireChoice('operands', operands, OPERAND_CHOICES), ownFormats };
    const standIns = standInsAmong(summarizeConstants(entry, ops));
    if (standIns.length > 0) this.notes.add(`Stand-in weights: ${describeStandIns(standIns, request.seed)}.`);
    for (const note of notesOnNarrowLayers(layers)) this.notes.add(note);
  }

  private *ask(task: PlanTask): Job<PlanEvent[]> {
    const events: PlanEvent[] = [];
    yield* answerPlanQuestion({ ...this.question, task }, this.data, (event) => {
      if ('samples' in event) for (const note of event.samples.notes) this.notes.add(note);
      events.push(event);
    });
    return events;
  }

  /** Costs one run, which gives each `?` its size. */
  layers(plan: Plan | null = null): readonly LayerSummary[] {
    const request: RunRequest = { ...this.question.request, plan };
    return modelLayers(new Session(request, this.data), null).layers;
  }

  /** In the order of the text, and then of the formats. */
  *sweep(formats: readonly string[]): Job<SweepLine[]> {
    const events = yield* this.ask({ kind: 'sweep', formats, ...this.choices });
    const cells = new Map<string, SweepCell>();
    for (const event of events)
      if ('cells' in event) for (const cell of event.cells) cells.set(`${cell.layer} ${cell.format}`, cell);
    return subjectOf(this.question.request, this.data).layers.flatMap(({ layer, name, op }) =>
      formats.flatMap((format) => {
        const cell = cells.get(`${layer} ${format}`);
        return cell ? Object.assign({ layer, name, op: op.name, qsnr: cell.qsnr }, cell) : [];
      }),
    );
  }

  *quantize(): Job<Quantized> {
    const { plan: given, formats = [], minQsnr, minAgreement } = this.options;
    const isBounded = (minQsnr ?? minAgreement) !== undefined;
    if (given ? formats.length > 0 || isBounded : formats.length === 0)
      throw new OptionError('give either a plan, or formats with or without a bound');
    if (minQsnr !== undefined && minAgreement !== undefined)
      throw new OptionError('give one bound, on the QSNR or on the agreement');
    if (isBounded) {
      const bound =
        minQsnr === undefined
          ? { figure: 'agreement' as const, least: minAgreement! }
          : { figure: 'qsnr' as const, least: minQsnr };
      if (Number.isNaN(bound.least) || (minAgreement ?? 0) > 1)
        throw new OptionError('a bound is a number, and an agreement is at most 1');
      const events = yield* this.ask({ kind: 'search', formats, bound, ...this.choices });
      const { plan, size, quality, check } = events.find((event) => 'found' in event)!.found;
      return { plan, size, quality, check };
    }
    if (formats.length > 1) throw new OptionError('to choose between several formats, give a least QSNR or agreement');
    const plan = given
      ? completePlan(given)
      : uniformPlan(formatsFor(formats[0]!, this.choices.operands), this.choices.ownFormats);
    const { size, quality } = (yield* this.ask({ kind: 'measure', plan })).find(
      (event) => 'measured' in event,
    )!.measured;
    return { plan, size, quality };
  }

  /** Throws an `EvaluationError` that names a format which TOSA cannot express. */
  *write(plan: Plan): Job<LiftedText> {
    const { text } = (yield* this.ask({ kind: 'export', plan })).find((event) => 'program' in event)!.program;
    return { source: text, constants: this.program.constants };
  }
}
