import { describeGap, gapsOfResults } from '../analysis/scaling';
import { compile, entryPoints, faultOf, outline } from '../compile';
import type { FunctionEntry } from '../compile';
import { doubtsAbout } from '../data';
import { liftText } from '../data/lift';
import type { ProgramText } from '../data/lift';
import { returnedText } from '../dialects/runner/text';
import { INDEX_ORDER, sumCaveats } from '../formats';
import type { SumAccount } from '../formats';
import { bodyOf, concreteType } from '../interpreter';
import type { RunListener } from '../interpreter';
import { I1, LIMITS } from '../ir';
import type { Type, Value } from '../ir';
import type { Release, ScaleReading } from '../opdef';
import {
  OptionError,
  Transcript,
  applyPlan,
  bindWeights,
  completePlan,
  requireWholePlan,
  caveatsOf,
  checkedSettings,
  collectInto,
  dependenceOnHoles,
  execute,
  holesOf,
  judgeExpectations,
  openHoles,
  findArgument,
  givenArguments,
  releaseOf,
  standInsAmong,
  summarizeConstants,
  withPlanOps,
} from '../run';
import type { Input, Expectation, Failures, OnProgress, Outcome, PlanInput, RunSettings } from '../run';
import { FileLineMap } from '../syntax/lit';
import { StoredNumerics, hexReader, textReader, undefinedReason } from '../tensor';
import type { Numerics, Reader, Tensor } from '../tensor';
import type { PlainTensor } from './data';
import { locate } from './problems';
import type { Problem } from './problems';

export interface RunOptions extends Partial<RunSettings> {
  /** Run only the functions of this name. */
  readonly functionName?: string;
  readonly split?: boolean;
  /** Run as mlir-runner does: only `main`, or else the functions that no other calls, and print a lone i32, i64 or f32 result too. */
  readonly printed?: boolean;
  /** Data for arguments, by name or position; it goes to each function that has such an argument. */
  readonly inputs?: ReadonlyMap<string, PlainTensor>;
  /** Data for `dense_resource` constants, by name. Without any, those that have no data get stand-ins. */
  readonly weights?: ReadonlyMap<string, PlainTensor>;
  /** Formats for the operands of its layers. */
  readonly plan?: PlanInput;
}

export type { Input };

export interface ResultValue {
  readonly type: string;
  /** Flat and row-major. Block-scaled values are given scaled. */
  readonly values: readonly string[];
  /** Each element's code, in hexadecimal. */
  readonly bits: readonly string[];
  /** Present if a standard leaves any elements open. */
  readonly undefined?: readonly { readonly index: number; readonly reason: string }[];
  /** Present if it rests on holes: the inputs that stand in for their results. */
  readonly dependsOn?: readonly string[];
  /** Present if it is memory or of a foreign type, so that it has no values. */
  readonly notComputed?: true;
}

/** An op that a run went without. */
export interface RunHole {
  /** The op's name, or `@name` for a call of a declared function. */
  readonly name: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** The inputs that stand in for its results. */
  readonly inputs: readonly string[];
}

export interface RunExpectation extends Expectation {
  readonly line: number;
  readonly column: number;
}

interface Output {
  /** Present if it printed anything, even if it then stopped. */
  readonly printed?: string;
  /** Present if it has an op whose semantics are less than sure, or printed undefined elements. */
  readonly caveats?: readonly string[];
}

export type FunctionRun<Result = ResultValue> = Output &
  (
    | {
        readonly function: string;
        readonly results: readonly Result[];
        /** Present if the results rest on generated values for these constants, which have no data. */
        readonly standIns?: readonly string[];
        readonly holes?: readonly RunHole[];
        /** Present if the run reached any. Those that are unmet are among the problems too. */
        readonly expectations?: readonly RunExpectation[];
        /** Present if the text ran as upgraded: the spellings of LLVM 15 to 21 that it has. */
        readonly upgraded?: readonly string[];
        /** Present if products of floats were added otherwise than in index order: how, for each set of types. */
        readonly sums?: readonly SumAccount[];
      }
    | { readonly function: string; readonly error: string }
  );

export interface RunResult {
  readonly runs: readonly FunctionRun[];
  /** The text's errors, and where any run stopped. */
  readonly problems: readonly Problem[];
  /** Present if the integers given for a float argument could also be its codes. */
  readonly notes?: readonly string[];
}

/** A result whose elements become text only when asked for: those of a large one would not fit the heap. */
export interface ResultReader extends Pick<ResultValue, 'dependsOn' | 'notComputed'> {
  readonly type: string;
  readonly tensor: Tensor;
  readonly count: number;
  readonly value: Reader<string>;
  readonly bits: Reader<string>;
  /** Present if a standard leaves any elements open. */
  readonly undefinedReason?: Reader<string | undefined>;
}

const readerOf = (tensor: Tensor, type: Type): ResultReader => ({
  type: concreteType(type, tensor.shape).text,
  tensor,
  count: tensor.codes.length,
  value: textReader(tensor),
  bits: hexReader(tensor),
  undefinedReason: tensor.undefinedElements && ((index) => undefinedReason(tensor, index)),
});

function listElements(reader: ResultReader): ResultValue {
  const { type, count, value, bits, undefinedReason: reasonAt, dependsOn, notComputed } = reader;
  const list = <Item>(read: Reader<Item>): Item[] => Array.from({ length: count }, (_, index) => read(index));
  const result = {
    type,
    values: list(value),
    bits: list(bits),
    ...(dependsOn && { dependsOn }),
    ...(notComputed && { notComputed }),
  };
  if (!reasonAt) return result;
  return {
    ...result,
    undefined: list(reasonAt).flatMap((reason, index) => (reason === undefined ? [] : [{ index, reason }])),
  };
}

function describeRun(
  entry: FunctionEntry,
  { ops }: Release,
  outcome: Outcome,
  lines: FileLineMap,
): FunctionRun<ResultReader> {
  const { name, func } = entry;
  if (outcome.kind !== 'returned')
    return { function: name, error: (outcome.kind === 'unsound' ? outcome.diagnostic : outcome).message };
  const returned = bodyOf(func)?.operations.at(-1)?.operands ?? [];
  const dependenceOf = dependenceOnHoles(func, ops);
  const results = outcome.results.map((tensor, i): ResultReader => {
    const dependsOn = dependenceOf(returned[i]!);
    return { ...readerOf(tensor, returned[i]!.type), ...(dependsOn.length > 0 && { dependsOn }) };
  });
  for (const [position, type] of holesOf(func).lostResults) {
    const nothing = new StoredNumerics().fillReals({ element: I1, shape: [0] }, () => 0);
    results.splice(position, 0, { ...readerOf(nothing, I1), type: type.text, notComputed: true });
  }
  const holes = holesOf(func).holes.map((hole) => ({
    name: hole.name,
    ...lines.position(hole.span.start),
    message: hole.message,
    inputs: hole.inputs.map((input) => input.name),
  }));
  const standIns = standInsAmong(summarizeConstants(entry, ops));
  return {
    function: name,
    results,
    ...(standIns.length > 0 && { standIns }),
    ...(holes.length > 0 && { holes }),
    ...(entry.piece.older && { upgraded: entry.piece.older.spellings }),
  };
}

function describeOutput(
  { func }: FunctionEntry,
  { ops }: Release,
  { text, undefinedReasons }: Transcript,
  sums: readonly SumAccount[],
): Output {
  const caveats = [
    ...caveatsOf(func, ops),
    ...sumCaveats(sums),
    ...undefinedReasons.map((reason) => `It printed undefined elements: ${reason}.`),
  ];
  return { ...(text !== '' && { printed: text }), ...(caveats.length > 0 && { caveats }) };
}

/**
 * Runs a function at each step, so that only its tensors are held, and returns the problems.
 * `onNote` is told of each result that another scale reading would change, at the cost of a run under each.
 */
export function* runEach(
  text: ProgramText,
  options: Omit<RunOptions, 'inputs'> & { readonly inputs?: ReadonlyMap<string, Input> },
  onNote?: (note: string) => void,
  onProgress?: OnProgress,
): Generator<FunctionRun<ResultReader>, Problem[]> {
  const { functionName, split = false } = options;
  const settings = checkedSettings(options);
  const release = releaseOf(settings.release);
  const { source, constants } = liftText(text);
  const lines = new FileLineMap(source);
  const pieces = compile(source, release, { split, anySpelling: true, holes: true, constants });
  for (const piece of pieces) openHoles(piece, release.ops);
  for (const { module } of pieces) bindWeights(module, release.ops, settings.seed, options.weights);
  const functions = outline(pieces);
  const chosen =
    options.printed && functionName === undefined
      ? entryPoints(functions, release.ops)
      : functions.filter(({ name }) => name === (functionName ?? name));
  const textErrors = pieces.flatMap((piece) => piece.diagnostics);
  if (functionName !== undefined && chosen.length === 0 && textErrors.length === 0) {
    throw new OptionError(
      `there is no function @${functionName}; the text has ${functions.map(({ name }) => `@${name}`).join(', ') || 'none'}`,
    );
  }
  const inputs = [...(options.inputs ?? [])];
  const unused = inputs.find(([key]) => !chosen.some(({ func }) => findArgument(func, key)));
  if (unused && textErrors.length === 0) throw new OptionError(`no function that is run has an argument ${unused[0]}`);
  const wantsAll = functionName === undefined || chosen.length === 0;
  const diagnostics = wantsAll ? textErrors : [];
  if (options.plan) {
    const sound = chosen.filter(({ piece, func }) => !faultOf(piece, func));
    const plan = completePlan(options.plan);
    const problems = sound.map((entry) => applyPlan(entry, withPlanOps(release).ops, plan));
    // A plan is for one function, so a helper that lacks its layers is no fault.
    if (!problems.some((found) => found.every(({ kind }) => kind === 'note'))) requireWholePlan(problems[0] ?? []);
  }
  for (const entry of chosen) {
    const given = (numerics: Numerics): Map<Value, Tensor> => givenArguments(entry.func, options.inputs, numerics);
    const runUnder = (scaleReading: ScaleReading, listener?: RunListener): Outcome =>
      execute(entry, { ...settings, scaleReading }, { given, onProgress, listener });
    const failures: Failures = new Map();
    const transcript = new Transcript(LIMITS.printedLength);
    const outcome = runUnder(settings.scaleReading, {
      onExpectation: collectInto(failures),
      onPrint: transcript.onPrint,
    });
    const [returned, ...others] = bodyOf(entry.func)?.operations.at(-1)?.operands ?? [];
    if (options.printed && outcome.kind === 'returned' && returned && others.length === 0)
      transcript.add([returnedText(outcome.results[0]!, returned.type)], []);
    if (transcript.isCut) {
      const message = `what it prints is cut at the limit of ${LIMITS.printedLength} characters`;
      diagnostics.push({ stage: 'run', span: entry.func.nameSpan, message });
    }
    const judged = judgeExpectations(failures, entry.func, release.ops);
    for (const { verdict, span, message } of judged)
      if (verdict === 'unmet') diagnostics.push({ stage: 'run', span, message });
    if (outcome.kind === 'stopped') diagnostics.push({ stage: 'run', span: outcome.span, message: outcome.message });
    if (outcome.kind === 'unsound' && !wantsAll) diagnostics.push(outcome.diagnostic);
    const sums = outcome.kind === 'returned' && settings.sums !== INDEX_ORDER ? outcome.sums : [];
    const described = {
      ...describeRun(entry, release, outcome, lines),
      ...describeOutput(entry, release, transcript, sums),
      ...(sums.length > 0 && { sums }),
    };
    const expectations = judged.map(({ span, ...expectation }) => ({ ...lines.position(span.start), ...expectation }));
    yield 'error' in described || judged.length === 0 ? described : { ...described, expectations };
    if (!onNote || outcome.kind !== 'returned') continue;
    gapsOfResults(entry, release, settings.scaleReading, outcome.results, runUnder).forEach(
      (gap, i) => gap && onNote(`the scale readings differ for result ${i} of @${entry.name}: ${describeGap(gap)}`),
    );
  }
  return diagnostics.map((diagnostic) => locate(diagnostic, lines));
}

function listResults(outcome: FunctionRun<ResultReader>): FunctionRun {
  if ('error' in outcome) return outcome;
  const count = outcome.results.reduce((sum, result) => sum + result.count, 0);
  if (count <= LIMITS.listedElements) return { ...outcome, results: outcome.results.map(listElements) };
  const error = `the results are past the limit of ${LIMITS.listedElements} listed elements; narrowcast run --json prints all`;
  return { function: outcome.function, error };
}

/** Runs each function on generated arguments. One with errors does not stop the others. */
export function run(source: ProgramText, options: RunOptions = {}): RunResult {
  const runs: FunctionRun[] = [];
  const notes = new Set<string>();
  const inputs = [...(options.inputs ?? [])].map(([key, data]): [string, Input] => [
    key,
    (expected) => {
      for (const { note } of doubtsAbout(data, expected)) {
        notes.add(`${key}: ${note} For that, give the codes with the format ${expected.format}.`);
      }
      return data;
    },
  ]);
  for (const steps = runEach(source, { ...options, inputs: new Map(inputs) }); ;) {
    const step = steps.next();
    if (step.done) return { runs, problems: step.value, ...(notes.size > 0 && { notes: [...notes] }) };
    runs.push(listResults(step.value));
  }
}
