// Diff, for the page, the command line and the library. Workers load this file only when it is first needed.
import { diffFunctions } from '../analysis/diff/diff';
import type { PairOptions } from '../analysis/diff/pair';
import { findLikePair, pairLists, pairPieces, readText } from '../analysis/diff/pairing';
import type { Pairing, SidePair, Text } from '../analysis/diff/pairing';
import type { Side } from '../analysis/diff/side';
import { DIFF_MODES } from '../analysis/diff/verdict';
import type { Counterexample, DiffMode, DiffVerdict } from '../analysis/diff/verdict';
import { headingOfTest } from '../analysis/diff/wording';
import { runAsTest } from '../analysis/export/exports';
import { chooseFunction } from '../compile';
import type { ScaleReading } from '../opdef';
import { OptionError, SETTING_KEYS, Session, checkedSettings, findArgument, releaseOf, runSettingsOf } from '../run';
import type { ArgumentSetting, DataByHash, Job, RunRequest, RunSettings } from '../run';
import { expand } from './expand';

export interface DiffQuestion extends PairOptions {
  readonly request: RunRequest;
  /** The earlier text of the mode `texts`. */
  readonly other?: RunRequest;
  /** Null for the first that the text suits. */
  readonly mode: DiffMode | null;
  /** The functions of the mode `functions`, by id. */
  readonly before?: string | null;
  readonly after?: string | null;
  /** What each side has in place of the request's settings. */
  readonly settings?: { readonly before: Partial<RunSettings>; readonly after: Partial<RunSettings> };
  /** The reading whose expansion is compared; otherwise the request's. */
  readonly expansion?: ScaleReading | null;
  /** Compare all functions, or all of this name, and not only the one that the request chooses. */
  readonly every?: { readonly named?: string };
}

export interface DiffSide {
  readonly label: string;
  readonly functionId: string;
  readonly origin: 'request' | 'other' | 'expansion';
  readonly settings: RunSettings;
  /** Of an expansion. */
  readonly source?: string;
  readonly arguments: readonly { readonly name: string; readonly type: string }[];
}

export interface DiffPair extends Pick<SidePair, 'passes'> {
  readonly function: string;
  readonly before: DiffSide;
  readonly after: DiffSide;
}

export interface DiffOutline {
  /** Undefined where none was asked for and the text suits none. */
  readonly mode: DiffMode | undefined;
  readonly functions: readonly { readonly id: string; readonly label: string }[];
  readonly pairs: readonly DiffPair[];
  readonly passedOver: readonly string[];
}

/** The outline comes first. A pair's quick verdict may be followed by an exhaustive one. */
export type DiffEvent = { readonly outline: DiffOutline } | { readonly pair: number; readonly verdict: DiffVerdict };

const readsScales = (side: Side): boolean => side.ops.some((op) => side.definitionOf(op)?.scaleOperand !== undefined);

function chosenIn({ request, pieces, sides }: Text, { every }: DiffQuestion): readonly Side[] {
  if (every) return sides.filter(({ entry }) => entry.name === (every.named ?? entry.name));
  const id = chooseFunction(pieces, request.functionId, releaseOf(request.release).ops)?.id;
  return sides.filter(({ entry }) => entry.id === id);
}

function suitedMode(text: Text, question: DiffQuestion): DiffMode | undefined {
  const suits: Readonly<Record<DiffMode, () => unknown>> = {
    functions: () => new Set(text.sides.map(({ entry }) => entry.piece)).size === 1 && findLikePair(text.sides),
    pieces: () => new Set(text.sides.map(({ entry }) => entry.piece)).size > 1,
    expansion: () => !question.every && chosenIn(text, question).some(readsScales),
    settings: () => false,
    texts: () => question.other,
  };
  return DIFF_MODES.find((mode) => suits[mode]());
}

/** Only the function's own piece is expanded, so that errors elsewhere do not matter. */
function expansionOf({ request, entry }: Side, scaleReading: ScaleReading, data: DataByHash): Side | string {
  const { start, end } = entry.piece.span;
  const { text: source, problems } = expand(request.source.slice(start, end), {
    release: request.release,
    scaleReading,
  });
  const expanded = readText({ ...request, source }, data).sides.find((side) => side.entry.name === entry.name);
  return expanded ?? `${entry.label} cannot be expanded: ${problems[0]?.message}.`;
}

function pairingOf(
  mode: DiffMode,
  question: DiffQuestion,
  [first, second]: readonly [Text, Text],
  data: DataByHash,
): Pairing {
  const chosen = chosenIn(second, question);
  const withId = ({ sides }: Text, id: string | null | undefined): Side | undefined =>
    sides.find(({ entry }) => entry.id === id);
  const pairIds = (before: Side, after: Side): SidePair => ({
    before: withId(first, before.entry.id) ?? before,
    after,
  });
  switch (mode) {
    case 'functions': {
      const like = findLikePair(second.sides);
      const before = withId(second, question.before) ?? like?.before ?? second.sides[0];
      const others = [like?.after, ...second.sides].filter((side) => side && side !== before);
      const after = withId(second, question.after) ?? others[0];
      return before && after
        ? { pairs: [pairIds(before, after)], passedOver: [] }
        : { pairs: [], passedOver: ['The text has fewer than two functions.'] };
    }
    case 'pieces': {
      const { pairs, passedOver } = pairPieces(second, (side) => !question.every || chosen.includes(side));
      const lack =
        pairs.length === 0 ? ['No function can run in two pieces. Pieces are divided by // ----- lines.'] : [];
      return {
        pairs: pairs.map((pair) => ({ ...pair, ...pairIds(pair.before, pair.after) })),
        passedOver: [...passedOver, ...lack],
      };
    }
    case 'settings':
      return { pairs: chosen.map((side) => pairIds(side, side)), passedOver: [] };
    case 'texts':
      return question.other
        ? pairLists(chosenIn(first, question), chosen)
        : { pairs: [], passedOver: ['No run is pinned.'] };
    case 'expansion': {
      const made = chosen.map((side) => ({
        side,
        after: readsScales(side)
          ? expansionOf(side, question.expansion ?? second.request.scaleReading, data)
          : `${side.entry.label} has no scaling op to expand.`,
      }));
      return {
        pairs: made.flatMap(({ side, after }) => (typeof after === 'string' ? [] : pairIds(side, after))),
        passedOver: made.flatMap(({ after }) => (typeof after === 'string' ? after : [])),
      };
    }
  }
}

function describePair({ before, after, passes }: SidePair, mode: DiffMode, question: DiffQuestion): DiffPair {
  const differing = SETTING_KEYS.filter((key) => key !== 'seed' && before.request[key] !== after.request[key]);
  const describe = (side: Side, origin: DiffSide['origin'], role = ''): DiffSide => ({
    label: [
      side.entry.label,
      role,
      differing.length > 0 && `under ${differing.map((key) => side.request[key]).join(', ')}`,
    ]
      .filter(Boolean)
      .join(' '),
    functionId: side.entry.id,
    origin,
    settings: runSettingsOf(side.request),
    ...(origin === 'expansion' && { source: side.request.source }),
    arguments: side.arguments.map(({ name, type }) => ({ name, type: type.text })),
  });
  const reading = question.expansion ?? after.request.scaleReading;
  const roles = question.every ? ['before', 'after'] : ['as pinned', 'now'];
  return {
    function: before.entry.name,
    before: mode === 'texts' ? describe(before, 'other', roles[0]) : describe(before, 'request'),
    after:
      mode === 'expansion'
        ? describe(after, 'expansion', `expanded as ${reading}`)
        : describe(after, 'request', mode === 'texts' ? roles[1] : ''),
    ...(passes?.length && { passes }),
  };
}

/** A script's slip must not pass for a bound. The page keeps those of other functions, and so may have such names. */
function requireArguments({ bounds, given }: DiffQuestion, pairs: readonly SidePair[]): void {
  const keys = [...bounds.map(({ argument }) => argument), ...(given?.keys() ?? [])];
  const unused = keys.find((key) => !pairs.some(({ before }) => findArgument(before.entry.func, key)));
  if (unused !== undefined && pairs.length > 0)
    throw new OptionError(`no function that is compared has an argument ${unused}`);
}

/** Throws `OptionError`. `otherData` is that of the other text, if its constants are named apart. */
export function* diffPairs(
  question: DiffQuestion,
  data: DataByHash,
  emit: (event: DiffEvent) => void,
  otherData = data,
): Job<void> {
  const { request, settings, every } = question;
  const under = (base: RunRequest, changes?: Partial<RunSettings>): RunRequest => ({
    ...base,
    ...checkedSettings({ ...base, ...changes }),
  });
  const second = readText(under(request, settings?.after), data);
  const mode = question.mode ?? suitedMode(second, question);
  const other = mode === 'texts' ? question.other : undefined;
  // Stand-in weights are drawn from the seed, and both sides must have the same.
  const first = other
    ? readText(under({ ...other, seed: request.seed }), otherData)
    : settings
      ? readText(under(request, settings.before), data)
      : second;
  const { pairs = [], passedOver = [] } = mode ? pairingOf(mode, question, [first, second], data) : {};
  if (every) requireArguments(question, pairs);
  const functions = second.sides.map(({ entry: { id, label } }) => ({ id, label }));
  emit({ outline: { mode, functions, pairs: pairs.map((pair) => describePair(pair, mode!, question)), passedOver } });
  for (const [pair, { before, after }] of pairs.entries()) {
    for (const exhaustive of every ? [question.exhaustive] : [false, true]) {
      const job = diffFunctions(before, after, { ...question, exhaustive }, data);
      let step = job.next();
      for (; !step.done; step = job.next()) yield (pair + (step.value ?? 0)) / pairs.length;
      const verdict = step.value;
      emit({ pair, verdict });
      if (!question.exhaustive || !('canExhaust' in verdict && verdict.canExhaust)) break;
    }
  }
}

/** A lit test that holds the first function to what it gives for a counterexample. */
export function counterexampleAsTest(
  request: RunRequest,
  data: DataByHash,
  { before, after }: DiffPair,
  example: Counterexample,
): string {
  const settings = example.inputs.map(({ name, data: { bytes, ...layout } }): ArgumentSetting => {
    const source = {
      kind: 'data',
      ...layout,
      sha256: name,
      byteLength: bytes.length,
      origin: 'the counterexample',
    } as const;
    return { functionId: before.functionId, name, source, shape: null, edits: [] };
  });
  const run = { ...request, ...before.settings, functionId: before.functionId, inputs: { arguments: settings } };
  const session = new Session(
    run,
    new Map([...data, ...example.inputs.map(({ name, data: { bytes } }) => [name, bytes] as const)]),
  );
  return headingOfTest(example, [before.label, after.label]) + runAsTest(session, {});
}
