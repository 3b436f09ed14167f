// What the package exports. Every name and field here is a promise, so the surface stays small; docs/library.md
// describes it.
import type { GemmDiagnosis } from '../analysis/sums/diagnosis';
import { memorySource, openDataFile, toPlainTensor } from '../data';
import type { ByteSource, PlainTensor } from '../data';
import { isTosaFile } from '../ir';
import { DEFAULT_RELEASE } from '../opdef';
import type { ReleaseId } from '../opdef';
import { completePlan, finish, releaseOf, requireChoice } from '../run';
import type { Input, Plan, PlanInput } from '../run';
import { Checkpoint } from './checkpoint';
import type { TensorInside, TensorRow } from './checkpoint';
import { check as checkText } from './check';
import type { CheckOptions } from './check';
import { Comparison } from './compare';
import type { Diagnosis as CastDiagnosis, KernelQuestion } from './compare';
import { CHECKPOINT_FORMATS, KERNEL_KINDS } from './constants';
import { diffTexts } from './diff-texts';
import type { DiffLine, DiffOptions as DiffTextOptions } from './diff-texts';
import { tidy as tidyText } from './editor/language';
import { expand as expandText } from './expand';
import type { ExpandOptions } from './expand';
import { startGemmDiagnosis } from './gemm';
import type { GemmOptions, GemmTensors } from './gemm';
import { ScriptedModel } from './plan-scripts';
import type * as scripts from './plan-scripts';
import type { Quantized, SweepLine } from './plan-scripts';
import type { Problem as EditorProblem, ProblemNote } from './problems';
import { run as runText } from './run';
import type { FunctionRun, RunOptions } from './run';
import { openTosaFile } from './tosa-file';
import { upgrade as upgradeText } from './upgrade';
import type { UpgradeOptions, Upgraded } from './upgrade';
import { liftText, restoredText, weightsFor } from './weights';
import type { ProgramText } from './weights';

export { DEFAULT_RELEASE, RELEASE_IDS, SCALE_READINGS } from './constants';
export { SUM_MODEL_IDS } from '../formats';
export { DataError } from '../data';
export type { OptFlags } from '../compile/flags';
export { FORMAT_NAMES, ROUNDING_MODES, decode, round } from './numbers';
export type { Rounded, RoundingMode } from './numbers';
export { OptionError } from '../run/options';
export type { ResultValue } from './run';
export type { ReleaseId, ScaleReading } from '../opdef';
export type { Position, Range } from '../syntax/lit';
export type { CheckOptions, ExpandOptions, FunctionRun, PlainTensor, ProblemNote, RunOptions, UpgradeOptions };

/** MLIR text, or its bytes in UTF-8: a model's file can be longer than a string may be. Or the bytes of a .tosa file. */
export type Source = string | Uint8Array;

export type Problem = Pick<EditorProblem, 'stage' | 'range' | 'message' | 'help' | 'notes'>;

export interface CheckResult {
  /** Empty if mlir-opt would exit with 0, as far as errors decide it. */
  readonly problems: readonly Problem[];
  /** With `verifyDiagnostics`, the notes, warnings and remarks over which mlir-opt may still fail. */
  readonly unchecked: readonly ProblemNote[];
  /** The passes on the RUN line that Narrowcast does not run. */
  readonly skippedPasses: readonly string[];
}

export interface RunResult {
  readonly runs: readonly FunctionRun[];
  /** The text's errors, and where any run stopped. */
  readonly problems: readonly Problem[];
  /** Present if the integers given for a float argument could also be its codes. */
  readonly notes?: readonly string[];
}

export interface Expansion extends Pick<CheckResult, 'problems' | 'unchecked'> {
  /** The pieces that expanded, with `// -----` between them. */
  readonly text: string;
}

export interface Upgrade extends Pick<Upgraded, 'text' | 'upgradedOps'> {
  /** What is still wrong, at its places in the text that was given. */
  readonly problems: readonly Problem[];
}

/** Leaves out what only the editor needs, which may change. */
const published = (problems: readonly Problem[]): Problem[] =>
  problems.map(({ stage, range, message, help, notes }) => ({ stage, range, message, help, notes }));

const textOf = (source: Source, release: ReleaseId = DEFAULT_RELEASE): ProgramText =>
  typeof source !== 'string' && isTosaFile(source) ? openTosaFile(source, { release }) : source;

/** What `mlir-opt` of a release says of the text. */
export function check(source: Source, options?: CheckOptions): CheckResult {
  const { problems, unchecked, skippedPasses } = checkText(textOf(source, options?.release), options);
  return { problems: published(problems), unchecked, skippedPasses };
}

/** Runs each function. One with errors does not stop the others. */
export function run(source: Source, options?: RunOptions): RunResult {
  const { problems, ...rest } = runText(textOf(source, options?.release), options);
  return { ...rest, problems: published(problems) };
}

/** Rewrites `arith.scaling_extf` and `scaling_truncf` into the plain ops that a reading stands for. */
export function expand(source: Source, options?: ExpandOptions): Expansion {
  const { source: lifted, constants } = liftText(textOf(source, options?.release));
  const { text, problems, unchecked } = expandText(lifted, options);
  return { text: restoredText({ source: text, constants }), problems: published(problems), unchecked };
}

/** Options whose `inputs` are plain data. */
type WithInputs<Options> = Omit<Options, 'inputs'> & Pick<RunOptions, 'inputs'>;

const readersOf = ({ inputs = new Map() }: Pick<RunOptions, 'inputs'>): Map<string, Input> =>
  new Map(Array.from(inputs, ([key, tensor]) => [key, () => tensor]));

export type DiffOptions = WithInputs<DiffTextOptions>;
export type { DiffLine };

/** Whether functions give the same results: those of two texts, or with one text each piece against the next. */
export function diff(
  before: Source,
  after?: Source,
  options: DiffOptions = {},
): { lines: DiffLine[]; passedOver: string[] } {
  const [lines, passedOver]: [DiffLine[], string[]] = [[], []];
  const texts = [
    textOf(before, options.release),
    after === undefined ? undefined : textOf(after, options.release),
  ] as const;
  const listener = {
    onLine: (line: DiffLine) => lines.push(line),
    onPassedOver: (text: string) => passedOver.push(text),
  };
  finish(diffTexts(texts, { ...options, inputs: readersOf(options) }, listener));
  return { lines, passedOver };
}

export type ModelOptions = WithInputs<scripts.ModelOptions>;
export type QuantizeOptions = WithInputs<scripts.QuantizeOptions>;
export type { Plan, PlanInput, Quantized, SweepLine };

const modelOf = (source: Source, options: QuantizeOptions): ScriptedModel =>
  new ScriptedModel(textOf(source, options.release), { ...options, inputs: readersOf(options) });

/** The effect on a model's results when each layer alone takes each format. `notes` says what the figures rest on. */
export function sweep(
  source: Source,
  formats: readonly string[],
  options: ModelOptions = {},
): { lines: SweepLine[]; notes: string[] } {
  const model = modelOf(source, options);
  return { lines: finish(model.sweep(formats)), notes: [...model.notes] };
}

/** Measures a plan or a format, or with a bound searches for the smallest plan that meets it. */
export function quantize(source: Source, options: QuantizeOptions): Quantized & { notes: string[] } {
  const model = modelOf(source, options);
  return { ...finish(model.quantize()), notes: [...model.notes] };
}

/** The program with a plan written in as TOSA. Throws if TOSA cannot express one of its formats. */
export const writePlan = (source: Source, plan: PlanInput, options: ModelOptions = {}): string =>
  restoredText(finish(modelOf(source, options).write(completePlan(plan))));

export type { CastDiagnosis, GemmDiagnosis, GemmOptions, GemmTensors };

/** Which sum models explain a GEMM's output, and whether TOSA's bound accepts it. Throws if the shapes do not fit. */
export const diagnoseGemm = (tensors: GemmTensors, options?: GemmOptions): GemmDiagnosis =>
  finish(startGemmDiagnosis(tensors, options));

export interface CastOptions extends Partial<Pick<KernelQuestion, 'kind' | 'axis' | 'scales'>> {
  readonly element: string;
}

/** Which conventions explain the codes or values that a kernel made of its inputs. */
export function diagnoseCast(
  inputs: PlainTensor,
  output: PlainTensor,
  { kind = 'cast', axis = -1, ...rest }: CastOptions,
): CastDiagnosis {
  return new Comparison({ tensor: inputs }).diagnose({
    ...rest,
    kind: requireChoice('kernel', kind, KERNEL_KINDS),
    axis,
    output,
  });
}

/** Takes MLIR out of a diff, a mail or Markdown, and gives loose ops a function. `notes` says what was found. */
export function tidy(
  source: Source,
  { release = DEFAULT_RELEASE }: Pick<CheckOptions, 'release'> = {},
): { text: string; notes: readonly string[] } {
  const { source: lifted, constants } = liftText(textOf(source, release));
  const tidied = tidyText({ source: lifted, release: releaseOf(release).id });
  return { text: restoredText({ source: tidied.source, constants }), notes: tidied.notes };
}

/** Rewrites the spellings of LLVM 15 to 21 as a release spells them, keeping names, comments and layout. */
export function upgrade(source: Source, options?: UpgradeOptions): Upgrade {
  const { source: lifted, constants } = liftText(textOf(source, options?.release));
  const { text, upgradedOps, problems } = upgradeText(lifted, options);
  return { text: restoredText({ source: text, constants }), upgradedOps, problems: published(problems) };
}

/** The tensors of a .safetensors or .npz file that the text's resources name, for `run`. Rejects with a `DataError`. */
export async function readWeights(source: Source, file: Uint8Array): Promise<Map<string, PlainTensor>> {
  return weightsFor(liftText(source).source, await openDataFile(memorySource(file)));
}

/** A .tosa flatbuffer as MLIR text with its weights, and the release that spells it so. Throws a `DataError`. */
export function readTosaFile(
  file: Uint8Array,
  options?: { readonly release?: ReleaseId },
): { text: string; release: ReleaseId } {
  const opened = openTosaFile(file, { release: options?.release });
  return { text: restoredText(opened), release: opened.release };
}

export type { ByteSource, TensorInside, TensorRow };

/** A file's bytes, or a way to read it in ranges; or a list of the files of one checkpoint. */
export type CheckpointFiles = Uint8Array | ByteSource | readonly (Uint8Array | ByteSource)[];

const byteSourceOf = (file: Uint8Array | ByteSource): ByteSource =>
  file instanceof Uint8Array ? memorySource(file) : file;
const checkpointOf = (files: CheckpointFiles): Promise<Checkpoint> => Checkpoint.open([files].flat().map(byteSourceOf));

/** A row for each tensor, with its figures in each format. Memory does not grow with the file. */
export async function* compareCheckpoint(
  files: CheckpointFiles,
  formats: readonly string[] = CHECKPOINT_FORMATS,
): AsyncGenerator<TensorRow> {
  yield* (await checkpointOf(files)).measure(formats);
}

/** A quantized tensor's scales and codes and, given the original weights, its error and its scale rule. */
export async function inspectTensor(
  files: CheckpointFiles,
  name: string,
  original?: CheckpointFiles,
): Promise<TensorInside> {
  return (await checkpointOf(files)).inside(name, original && (await checkpointOf(original)));
}

/** A tensor's values, with its scales applied if it has any. Rejects with a `DataError`. */
export async function decodeTensor(file: Uint8Array | ByteSource, name: string): Promise<PlainTensor> {
  return toPlainTensor((await (await openDataFile(byteSourceOf(file))).read({ name, readings: ['decoded'] })).tensor);
}
