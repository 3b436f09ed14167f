import { printNumber, toDecimal } from '../formats';
import { bodyOf, isOpen } from '../interpreter';
import type { Shape, Value } from '../ir';
import { holeNamesOf, isInside } from '../run';
import type { InputProblem, Session } from '../run';
import { indexOf, textReader, valueReader } from '../tensor';
import type { Tensor } from '../tensor';

export interface InputValues {
  readonly shape: Shape;
  readonly formatName: string;
  /** The least and greatest finite value of each stretch of elements, in order; null where there is none. */
  readonly bars: readonly (readonly [low: number, high: number] | null)[];
  /** Of the finite values, as text; empty if there are none. */
  readonly extremes: readonly string[];
  readonly notFinite: number;
  /** What each edited element came to hold, by its coordinates joined with commas. */
  readonly edited: Readonly<Record<string, string>>;
}

export interface InputSummary {
  readonly name: string;
  /** As declared, with any `?` and `*`. */
  readonly type: string;
  readonly isOpen: boolean;
  /** The name of the hole whose result it stands in for, if it is no argument. */
  readonly hole: string | undefined;
  /** Undefined if the run stopped before it had arguments. */
  readonly values: InputValues | undefined;
  readonly problems: readonly InputProblem[];
}

function describeValues(tensor: Tensor, mostBars: number, edited: readonly (readonly number[])[]): InputValues {
  const { shape, format, codes } = tensor;
  const [read, readText] = [valueReader(tensor), textReader(tensor)];
  const length = Math.min(mostBars, codes.length);
  let notFinite = 0;
  const bars = Array.from({ length }, (_, bar) => {
    let [low, high] = [Infinity, -Infinity];
    const end = Math.floor(((bar + 1) * codes.length) / length);
    for (let index = Math.floor((bar * codes.length) / length); index < end; index++) {
      const value = read(index);
      if (!Number.isFinite(value)) notFinite++;
      else {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    return low <= high ? ([low, high] as const) : null;
  });
  const ends = bars.flatMap((bar) => bar ?? []);
  const extremes = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [];
  return {
    shape,
    formatName: format.name,
    bars,
    extremes: [
      ...new Set(
        extremes.map((value) => (Number.isSafeInteger(value) ? printNumber(value) : toDecimal(value, 3).text)),
      ),
    ],
    notFinite,
    edited: Object.fromEntries(
      edited.filter((at) => isInside(shape, at)).map((at) => [at.join(), readText(indexOf(shape, at))]),
    ),
  };
}

/** The arguments of the function that was run. */
export function describeInputs(
  session: Session,
  { mostBars }: { mostBars: number },
): { readonly functionId: string; readonly arguments: readonly InputSummary[] } {
  const { entry, report, argumentSettings } = session;
  const computed = new Map(session.values.map((known) => [known.value, known]));
  const holeNames = entry ? holeNamesOf(entry.func) : new Map<Value, string>();
  const summaries = (entry && bodyOf(entry.func))?.arguments.map((argument) => {
    const { name, type } = argument;
    const tensor = computed.get(argument)?.tensor;
    const edits = argumentSettings.find((setting) => setting.name === name)?.edits ?? [];
    return {
      name,
      type: type.text,
      isOpen: isOpen(argument),
      hole: holeNames.get(argument),
      values:
        tensor &&
        describeValues(
          tensor,
          mostBars,
          edits.map(({ at }) => at),
        ),
      problems: report.inputProblems.filter((problem) => problem.name === name),
    };
  });
  return { functionId: entry?.id ?? '', arguments: summaries ?? [] };
}
