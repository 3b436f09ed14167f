// Two functions that take and give the same types, with one set of arguments for both.
import { F32, createRandom, printStored } from '../../formats';
import { Budget, RunFailure, declaredShape, isOpen, storedElement } from '../../interpreter';
import { compatibleShapes, floatType, isStatic, sameType } from '../../ir';
import type { Value } from '../../ir';
import { OptionError, findArgument, givenArguments, prepareRun, summarizeConstants } from '../../run';
import type { ArgumentSetting, DataByHash, Input } from '../../run';
import { EvaluationError, StoredNumerics } from '../../tensor';
import type { Tensor } from '../../tensor';
import { Domain } from './domain';
import { NotComparable } from './side';
import type { Side, SideRun } from './side';
import type { DiffRules } from './verdict';

export interface PairOptions extends DiffRules {
  /** The arguments that keep the values which the first function's request gives them. */
  readonly held: readonly string[];
  /** Data for arguments, by name or position. They are held too. */
  readonly given?: ReadonlyMap<string, Input>;
}

export interface Pair {
  readonly sides: readonly [before: Side, after: Side];
  readonly rules: DiffRules;
  /** Arguments on which both run, and those runs. */
  readonly samples: readonly Tensor[];
  readonly sampleRuns: readonly SideRun[];
  readonly held: readonly boolean[];
  /** For each argument. One that is block-scaled is made from f32 values. */
  readonly domains: readonly Domain[];
  readonly conditions: readonly string[];
}

const ROLES = ['the first function', 'the second function'];

function requireSameTypes(noun: string, before: readonly Value[], after: readonly Value[]): void {
  const fits = ({ type: a }: Value, { type: b }: Value): boolean =>
    sameType(storedElement(a), storedElement(b)) && compatibleShapes(declaredShape(a), declaredShape(b));
  if (before.length === after.length && before.every((value, i) => fits(value, after[i]!))) return;
  const [a, b] = [before, after].map((values) => `(${values.map(({ type }) => type.text).join(', ')})`);
  throw new NotComparable(`the first function ${noun} ${a}, but the second ${noun} ${b}`);
}

/** Stand-ins are drawn to suit the ops around them, so a rewrite can change them. */
function requireSameStandIns(sides: readonly Side[]): void {
  const [before, after] = sides.map(({ ops }) => {
    const attributes = ops.flatMap((op) => [...op.attributes.values()]);
    const keys = attributes.flatMap((it) => (it.kind === 'elements' && it.origin === 'stand-in' ? it.contentKey! : []));
    return [...new Set(keys)].toSorted((a, b) => (a < b ? -1 : 1)).join();
  });
  if (before !== after)
    throw new NotComparable('their constants have no data, and the stand-ins differ; give the weights');
}

export const standInCount = ({ entry, environment }: Side): number =>
  summarizeConstants(entry, environment.ops).filter(({ origin }) => origin === 'stand-in').length;

function attempt<Result>(role: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof RunFailure || error instanceof EvaluationError)) throw error;
    throw new NotComparable(`${role} does not run: ${error.message}`);
  }
}

/** Those of a plain run of the first function, but with the sizes of the second where it alone knows them. */
function drawSamples(
  [before, after]: Pair['sides'],
  held: readonly boolean[],
  options: PairOptions,
  data: DataByHash,
): Tensor[] {
  const { entry, request, environment } = before;
  const settings = before.arguments.map(({ name }, position): ArgumentSetting => {
    const chosen = request.inputs?.arguments.find((it) => it.functionId === entry.id && it.name === name);
    const known = declaredShape(after.arguments[position]!.type);
    const shape = isStatic(known) ? known : (chosen?.shape ?? null);
    const source = { kind: 'automatic' } as const;
    return held[position] && chosen ? { ...chosen, shape } : { functionId: entry.id, name, source, shape, edits: [] };
  });
  const budget = new Budget();
  const numerics = new StoredNumerics('declared', budget.reserveBytes);
  const prepared = prepareRun(entry.func, environment, {
    numerics,
    budget,
    seed: request.seed,
    given: givenArguments(entry.func, options.given, numerics),
    settings,
    data,
    onProblem({ name, message }) {
      throw new NotComparable(`the input for ${name} cannot be used: ${message}`);
    },
  });
  return prepared.map(({ tensor }) => tensor);
}

function positionOf(side: Side, key: string): number {
  const argument = findArgument(side.entry.func, key);
  return argument ? side.arguments.indexOf(argument) : -1;
}

function domainOf(side: Side, position: number, { element, format, scales }: Tensor, rules: DiffRules): Domain {
  const bound = rules.bounds.findLast(({ argument }) => positionOf(side, argument) === position);
  if (!bound || (bound.min + bound.max).trim() === '') return Domain.of(scales ? F32 : format);
  if (scales) throw new OptionError(`${bound.argument} is block-scaled, and takes no bounds`);
  return Domain.within(format, element.kind === 'integer' && element.signedness === 'signless', bound);
}

/** Replaces the elements that lie outside the domain. */
function within(domain: Domain, sample: Tensor): Tensor {
  if (domain.isWhole) return sample;
  const [codes, random] = [sample.codes.slice(), createRandom(0)];
  for (let i = 0; i < codes.length; i++)
    if (domain.rankOf(codes[i]!) < 0) domain.write(codes, i, Math.floor(random() * domain.size));
  return { ...sample, codes };
}

function conditionsOf({ sides, rules, samples, held, domains }: Omit<Pair, 'conditions'>): string[] {
  const ofArguments = sides[0].arguments.flatMap((argument, position) => {
    const [{ name }, domain, { shape }] = [argument, domains[position]!, samples[position]!];
    if (held[position]) return `${name} is held at its given values`;
    const [min, max] = [0n, domain.count - 1n].map((rank) => printStored(domain.format, domain.codeAt(rank)));
    return [
      ...(domain.isWhole ? [] : [`${name} is from ${min} to ${max}`]),
      ...(isOpen(argument) ? [`${name} has the shape [${shape.join(', ')}]`] : []),
    ];
  });
  return [
    ...ofArguments,
    ...(rules.ulps > 0 ? [`results may be ${rules.ulps} ULP${rules.ulps === 1 ? '' : 's'} apart`] : []),
    ...(rules.zerosEqual ? ['-0 counts as +0'] : []),
    ...(rules.nansEqual ? [] : ['NaNs must have the same bits']),
  ];
}

/** Throws `NotComparable`, or `OptionError` for a bound that makes no sense. */
export function pairOf(sides: Pair['sides'], options: PairOptions, data: DataByHash): Pair {
  const [before, after] = sides;
  sides.forEach(({ obstacle }, i) => {
    if (obstacle !== undefined) throw new NotComparable(`${ROLES[i]} ${obstacle}`);
  });
  requireSameTypes('takes', before.arguments, after.arguments);
  requireSameTypes('returns', before.returned, after.returned);
  requireSameStandIns(sides);
  const heldKeys = [...options.held, ...(options.given?.keys() ?? [])];
  const held = before.arguments.map((_, position) => heldKeys.some((key) => positionOf(before, key) === position));
  const drawn = attempt(ROLES[0]!, () => drawSamples(sides, held, options, data));
  const domains = drawn.map((sample, position) => domainOf(before, position, sample, options));
  const samples = drawn.map((sample, position) => (held[position] ? sample : within(domains[position]!, sample)));
  const sampleRuns = sides.map((side, i) => attempt(ROLES[i]!, () => side.run(samples)));
  const [shapes, others] = sampleRuns.map(({ results }) =>
    results.map(({ shape }) => `[${shape.join(', ')}]`).join(', '),
  );
  if (shapes !== others)
    throw new NotComparable(`the first function gives the shapes ${shapes}, but the second ${others}`);
  const pair = { sides, rules: options, samples, sampleRuns, held, domains };
  return { ...pair, conditions: conditionsOf(pair) };
}

/** The codes that stand for an argument among the inputs. */
export const codesFor = (sample: Tensor): Tensor['codes'] =>
  sample.scales ? new StoredNumerics().convert(sample, floatType(F32)).codes : sample.codes;

/** The other way round. */
export function argumentFrom({ element, shape, format, scales }: Tensor, codes: Tensor['codes']): Tensor {
  if (!scales) return { element, shape, format, codes };
  return new StoredNumerics().convert({ element: floatType(F32), shape, format: F32, codes }, element);
}
