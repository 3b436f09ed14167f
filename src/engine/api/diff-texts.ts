// Diff as scripts ask for it: whole texts in, and a line for each pair of functions out.
import { DEFAULT_DIFF_RULES } from '../analysis/diff/verdict';
import type { Counterexample, DiffRules, DiffVerdict } from '../analysis/diff/verdict';
import { liftText } from '../data/lift';
import type { ProgramText } from '../data/lift';
import { SCALE_READINGS } from '../opdef';
import type { ScaleReading } from '../opdef';
import { OptionError, requireChoice } from '../run';
import type { Job, RunSettings } from '../run';
import { counterexampleAsTest, diffPairs } from './diff';
import type { DiffOutline, DiffPair, DiffQuestion } from './diff';
import { requestOf } from './request';
import type { ScriptOptions } from './request';

export interface DiffOptions extends ScriptOptions, Partial<DiffRules> {
  /** With one text: the function that `functionName` is held against. */
  readonly against?: string;
  /** With one text: compare each function with the expansion of its scaling ops under this reading. */
  readonly expansion?: ScaleReading;
  /** The second side's settings, where they differ. With one text, each function is held against itself. */
  readonly after?: Partial<Omit<RunSettings, 'seed'>>;
}

export type DiffLine = DiffVerdict & {
  readonly function: string;
  /** What the two sides are called. */
  readonly pair: readonly [before: string, after: string];
  /** In a pass dump, the passes that ran between them. */
  readonly passes?: readonly string[];
};

export interface DiffListener {
  /** `asTest` writes a counterexample as a lit test. */
  readonly onLine: (line: DiffLine, asTest: (example: Counterexample) => string) => void;
  readonly onPassedOver: (sentence: string) => void;
}

function requireFunctions({ functions }: DiffOutline, names: readonly (string | undefined)[]): void {
  const missing = names.find((name) => name !== undefined && !functions.some(({ id }) => id === name));
  if (missing !== undefined && functions.length > 0)
    throw new OptionError(
      `there is no function @${missing}; the text has ${functions.map(({ id }) => `@${id}`).join(', ')}`,
    );
}

/** With one text, each piece is held against the next, or else its two functions that have the same types. */
export function* diffTexts(
  texts: readonly [ProgramText, ProgramText?],
  options: DiffOptions,
  { onLine, onPassedOver }: DiffListener,
): Job<void> {
  const { functionName, against, expansion, after = {}, ulps = 0 } = options;
  if (!Number.isInteger(ulps) || ulps < 0) throw new OptionError(`${ulps} is not a whole number of ULPs`);
  if (expansion !== undefined) requireChoice('scale reading', expansion, SCALE_READINGS);
  if ([texts[1], against, expansion].filter((given) => given !== undefined).length > 1)
    throw new OptionError('a second text, a second function and an expansion exclude each other');
  const [first, second] = texts.map((text) => (text === undefined ? undefined : requestOf(liftText(text), options)));
  const changes = Object.fromEntries(Object.entries(after).filter(([, value]) => value !== undefined));
  const hasChanges = Object.keys(changes).length > 0;
  const question: DiffQuestion = {
    ulps,
    nansEqual: options.nansEqual ?? DEFAULT_DIFF_RULES.nansEqual,
    zerosEqual: options.zerosEqual ?? DEFAULT_DIFF_RULES.zerosEqual,
    bounds: options.bounds ?? [],
    exhaustive: options.exhaustive ?? false,
    held: [],
    given: options.inputs,
    request: (second ?? first!).request,
    other: second && first!.request,
    mode: second
      ? 'texts'
      : against !== undefined
        ? 'functions'
        : expansion
          ? 'expansion'
          : hasChanges
            ? 'settings'
            : null,
    before: functionName,
    after: against,
    settings: hasChanges ? { before: {}, after: changes } : undefined,
    expansion,
    every: { named: functionName },
  };
  let pairs: readonly DiffPair[] = [];
  yield* diffPairs(
    question,
    (second ?? first!).data,
    (event) => {
      if ('outline' in event) {
        requireFunctions(event.outline, [functionName, against]);
        pairs = event.outline.pairs;
        return event.outline.passedOver.forEach(onPassedOver);
      }
      const pair = pairs[event.pair]!;
      const {
        function: name,
        before,
        after: { label },
        passes,
      } = pair;
      const line: DiffLine = {
        function: name,
        ...event.verdict,
        pair: [before.label, label],
        ...(passes && { passes }),
      };
      onLine(line, (example) => counterexampleAsTest(first!.request, first!.data, pair, example));
    },
    first!.data,
  );
}
