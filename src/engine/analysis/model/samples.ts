// The samples that a model is measured on, as the requests that run them.
import { fromPlainTensor, toPlainTensor } from '../../data';
import type { PlainTensor } from '../../data';
import { Budget, bodyOf, declaredShape } from '../../interpreter';
import { DYNAMIC, compatibleShapes, elementCount } from '../../ir';
import type { Shape, Value } from '../../ir';
import { environmentOf, findArgument, fitArgument, listSome, prepareRun } from '../../run';
import type { ArgumentSetting, DataByHash, DataRef, RunRequest } from '../../run';
import { EvaluationError, StoredNumerics } from '../../tensor';
import type { Subject } from './subject';

export type StoredTensor = DataRef & Omit<PlainTensor, 'bytes'>;

/** One run of the model, on one sample or several. */
export interface Batch {
  readonly request: RunRequest;
  readonly data: DataByHash;
  /** Where its samples stand among all of them. */
  readonly first: number;
  readonly count: number;
}

export interface SampleSet {
  /** `inputs` are those of the run itself, which are all the user's own. */
  readonly origin: 'samples' | 'inputs' | 'seeded';
  readonly count: number;
  /** With those that are left out. */
  readonly given: number;
  readonly notes: readonly string[];
  /** A fixed batch size makes samples come only in multiples of this. */
  readonly step: number;
  /** The runs over some of the samples. Seeded ones have no end. */
  readonly batches: (from: number, to: number) => Batch[];
}

/** A batch of any size takes about this many input values at once. */
const VALUES_PER_RUN = 2 ** 15;

const printShape = (shape: Shape): string => `[${shape.map((size) => (size === DYNAMIC ? '?' : size)).join(', ')}]`;

/** The samples of one argument: `perRun` of them make a tensor that it takes. */
interface Column {
  readonly argument: Value;
  readonly tensor: PlainTensor;
  readonly count: number;
  readonly perRun: number | 'any';
  readonly shapeOf: (count: number) => Shape;
}

/** Undefined for data that is one value of the argument, and so the same in every run. */
function columnOf(argument: Value, tensor: PlainTensor): Column | undefined {
  const declared = declaredShape(argument.type);
  const [count = 1, ...each] = tensor.shape;
  const column = { argument, tensor, count };
  if (!declared || (declared.length === 1 && tensor.shape.length === 1)) return undefined;
  const [leading, ...rest] = declared;
  // A table has one row for each sample, however many axes that has.
  const holds = (shape: Shape): boolean =>
    compatibleShapes(shape, each) || (each.length === 1 && elementCount(shape) === each[0]);
  const sized = (shape: Shape): Shape => (compatibleShapes(shape, each) ? each : shape);
  if (leading !== undefined && holds(rest) && (leading === DYNAMIC || count > leading))
    return { ...column, perRun: leading === DYNAMIC ? 'any' : leading, shapeOf: (taken) => [taken, ...sized(rest)] };
  if (tensor.shape.length > 1 && count > 1 && holds(declared))
    return { ...column, perRun: 1, shapeOf: () => sized(declared) };
  try {
    fitArgument(new StoredNumerics(), argument, fromPlainTensor(tensor));
    return undefined;
  } catch (error) {
    if (!(error instanceof EvaluationError && error.message.includes('does not fit'))) throw error;
    const wanted = `[N, ${printShape(leading === 1 || leading === DYNAMIC ? rest : declared).slice(1)}`;
    throw new EvaluationError(
      `samples of shape ${printShape(tensor.shape)} do not fit ${argument.name}, which is ${argument.type.text}: give them as ${wanted}`,
    );
  }
}

function batchOf(
  { request, data, entry }: Subject,
  given: ReadonlyMap<Value, PlainTensor>,
  first: number,
  count: number,
): Batch {
  const bytes = new Map(data);
  const settings = [...given].map(([{ name }, tensor]): ArgumentSetting => {
    const { shape, format } = tensor;
    const sha256 = `${name} from sample ${first}`;
    bytes.set(sha256, tensor.bytes);
    const source = {
      kind: 'data',
      shape,
      format,
      sha256,
      byteLength: tensor.bytes.length,
      origin: 'the samples',
    } as const;
    return { functionId: entry.id, name, source, shape: null, edits: [] };
  });
  const kept = request.inputs?.arguments.filter(({ name }) => !settings.some((setting) => setting.name === name)) ?? [];
  return {
    request: { ...request, functionId: entry.id, inputs: { arguments: [...kept, ...settings] } },
    data: bytes,
    first,
    count,
  };
}

function givenSamples(
  subject: Subject,
  columns: readonly Column[],
  fixed: ReadonlyMap<Value, PlainTensor>,
): Omit<SampleSet, 'notes'> {
  const [first] = columns as [Column];
  const other = columns.find(({ count, perRun }) => count !== first.count || perRun !== first.perRun);
  if (other) {
    const has = ({ argument, count, perRun }: Column): string =>
      `${argument.name} has ${count} samples, ${perRun} a run`;
    throw new EvaluationError(`the samples do not pair up: ${has(first)}, and ${has(other)}`);
  }
  const step = first.perRun === 'any' ? 1 : first.perRun;
  const perRun = first.perRun === 'any' ? Math.ceil(VALUES_PER_RUN / elementCount(first.shapeOf(1))) : step;
  if (first.count === 0) throw new EvaluationError(`there are no samples for ${first.argument.name}`);
  const take = (start: number, count: number): Batch => {
    const slices = columns.map(({ argument, tensor, shapeOf }): [Value, PlainTensor] => {
      const size = tensor.bytes.length / first.count;
      return [
        argument,
        { ...tensor, shape: shapeOf(count), bytes: tensor.bytes.subarray(start * size, (start + count) * size) },
      ];
    });
    return batchOf(subject, new Map([...fixed, ...slices]), start, count);
  };
  return {
    origin: 'samples',
    count: first.count - (first.count % step),
    given: first.count,
    step,
    batches: (from, to) =>
      Array.from({ length: Math.ceil((to - from) / perRun) }, (_, i) => from + i * perRun).map((start) =>
        take(start, Math.min(perRun, to - start)),
      ),
  };
}

/** The first is the run's own. The others draw these arguments anew, and leave the weights as they are. */
function seededBatch(
  subject: Subject,
  drawn: readonly Value[],
  fixed: ReadonlyMap<Value, PlainTensor>,
  sample: number,
): Batch {
  const { entry, request } = subject;
  const own = batchOf(subject, fixed, 0, 1);
  if (sample === 0) return own;
  const prepared = prepareRun(entry.func, environmentOf(entry, request), {
    numerics: new StoredNumerics(),
    budget: new Budget(),
    seed: (request.seed + sample) % 2 ** 32,
    given: new Map(),
    settings: own.request.inputs!.arguments.filter(({ functionId }) => functionId === entry.id),
    data: own.data,
  });
  const fresh = drawn.map((argument): [Value, PlainTensor] => [
    argument,
    toPlainTensor(prepared[argument.position]!.tensor),
  ]);
  return batchOf({ ...subject, request: own.request, data: own.data }, new Map(fresh), sample, 1);
}

/** The data that the run itself has, which may hold samples too. With edits it is taken as it is. */
function ownInputs({ entry, request, data }: Subject): Map<Value, PlainTensor> {
  const own = new Map<Value, PlainTensor>();
  for (const { functionId, name, source, edits } of request.inputs?.arguments ?? []) {
    const argument = functionId === entry.id && findArgument(entry.func, name);
    if (!argument || source.kind !== 'data') continue;
    const tensor = tensorNamed(source, data);
    if (edits.length === 0) own.set(argument, tensor);
  }
  return own;
}

export function tensorNamed({ sha256, origin, shape, format }: StoredTensor, data: DataByHash): PlainTensor {
  const bytes = data.get(sha256);
  if (!bytes) throw new EvaluationError(`${origin} did not travel in the link; give it again`);
  return { shape, format, bytes };
}

/** `given` is by an argument's name or position. Without samples, the inputs are drawn `seeded` times. */
export function samplesFor(subject: Subject, given: ReadonlyMap<string, PlainTensor>, seeded: number): SampleSet {
  const { entry, layers, request } = subject;
  const [columns, fixed] = [[] as Column[], new Map<Value, PlainTensor>()];
  const weights = new Set(
    layers.flatMap(({ factors }) => factors.flatMap(({ role, source }) => (role === 'weights' ? source : []))),
  );
  const tensors = ownInputs(subject);
  for (const [key, tensor] of given) {
    const argument = findArgument(entry.func, key);
    if (!argument) throw new EvaluationError(`there are samples for ${key}, but @${entry.name} has no such argument`);
    tensors.set(argument, tensor);
  }
  for (const [argument, tensor] of [...tensors].sort(([a], [b]) => a.position - b.position)) {
    const column = weights.has(argument) ? undefined : columnOf(argument, tensor);
    // A `?` of another size than the first is no count of samples.
    const isOther = column?.perRun === 'any' && column.count !== (columns[0] ?? column).count;
    if (column && !isOther) columns.push(column);
    else fixed.set(argument, tensor);
  }
  const hasData = (argument: Value): boolean =>
    fixed.has(argument) ||
    columns.some((column) => column.argument === argument) ||
    Boolean(
      request.inputs?.arguments.some(
        ({ functionId, name, source }) => functionId === entry.id && name === argument.name && source.kind === 'data',
      ),
    );
  const generated = bodyOf(entry.func)!.arguments.filter((argument) => !hasData(argument));
  const drawn = generated.filter((argument) => !weights.has(argument));
  const names = (values: readonly Value[]): string => listSome(values.map(({ name }) => name));
  const generatedWeights = generated.filter((argument) => weights.has(argument));
  const notes =
    generatedWeights.length > 0 ? [`Stand-in weights: the values of ${names(generatedWeights)} are generated.`] : [];
  if (drawn.length > 0)
    notes.push(
      `Stand-in inputs: the values of ${names(drawn)} are random. That misleads, since real inputs have other ranges and outliers.`,
    );
  if (columns.length > 0) {
    const set = givenSamples(subject, columns, fixed);
    const left = set.given - set.count;
    return {
      ...set,
      notes:
        left > 0 ? [...notes, `The last ${left} samples do not fill a batch of ${set.step}, and are left out.`] : notes,
    };
  }
  return {
    origin: drawn.length > 0 ? 'seeded' : 'inputs',
    count: drawn.length > 0 ? seeded : 1,
    given: 1,
    step: 1,
    notes,
    batches: (from, to) => Array.from({ length: to - from }, (_, i) => seededBatch(subject, drawn, fixed, from + i)),
  };
}
