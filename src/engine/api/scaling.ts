// The Scaling panel's questions.
import {
  inputsOf,
  measureScales,
  roundTrips,
  scalesBetween,
  scalingFunction,
  scalingProgram,
} from '../analysis/scaling';
import type { ApplyScaling, ByReading, Deviation, ScalePoint, ScalingCase, ScalingTypes } from '../analysis/scaling';
import { compile, outline } from '../compile';
import type { FunctionEntry } from '../compile';
import { expandScalingOps } from '../dialects/arith/expand';
import { scalingExtf, scalingTruncf } from '../dialects/arith/scaling';
import { roundingModeOf } from '../dialects/arith/shared';
import { SATURATING, SCALE_READINGS, findFloatFormat, printNumber, roundExact } from '../formats';
import type { Distribution, FloatFormat, ScaleReading } from '../formats';
import { bodyOf } from '../interpreter';
import { elementOf } from '../ir';
import { DEFAULT_RELEASE } from '../opdef';
import { RELEASES } from '../releases';
import { execute, runSettingsOf } from '../run';
import type { Session } from '../run';
import { printOperation } from '../syntax';
import { valuesOf } from '../tensor';

export type { ScalePoint };

/** Formats go by name. */
export type ScalingTypeNames = ScalingTypes<string>;

export interface ScalingQuestion {
  readonly types: ScalingTypeNames;
  readonly input: Distribution;
  /** The chart runs from 2^from to 2^to. */
  readonly from: number;
  readonly to: number;
  readonly typedScale: number;
}

export type ExpansionText = { readonly lines: readonly string[] } | { readonly error: string; readonly help?: string };

export interface ScalingAnswer {
  readonly question: ScalingQuestion;
  /** As its type holds it, if there is only one. */
  readonly input: number | undefined;
  readonly curve: readonly ScalePoint[];
  /** The scales that upstream's discussion quotes, and then the typed one. */
  readonly examples: readonly (ScalePoint & { readonly written: number })[];
  readonly roundTrips: ByReading<ByReading<Deviation>>;
  readonly expansions: { readonly before: ExpansionText; readonly after: ExpansionText };
}

const QUOTED_SCALES = [3, 1.6, 7];
const release = RELEASES[DEFAULT_RELEASE];

function formatNamed(name: string): FloatFormat {
  const format = findFloatFormat(name);
  if (!format) throw new Error(`${name} is not a float type`);
  return format;
}

function caseOf({ types, input }: ScalingQuestion): ScalingCase {
  return {
    input,
    types: {
      ...types,
      wide: formatNamed(types.wide),
      narrow: formatNamed(types.narrow),
      scale: formatNamed(types.scale),
    },
  };
}

function compileScaling(types: ScalingTypes, count?: number): FunctionEntry {
  const [entry] = outline(compile(scalingFunction(types, count), release, { split: false }));
  const [fault] = entry!.piece.diagnostics;
  if (fault) throw new Error(fault.help ?? fault.message);
  return entry!;
}

const applyScaling: ApplyScaling = (types, scaleReading, inputs, scales) => {
  const entry = compileScaling(types, inputs.length);
  const outcome = execute(entry, runSettingsOf({ scaleReading }), {
    given: (numerics) =>
      new Map(
        bodyOf(entry.func)!.arguments.map((value) => {
          const numbers = value.position === 0 ? inputs : scales;
          return [
            value,
            numerics.fillReals({ element: elementOf(value.type), shape: [numbers.length] }, (i) => numbers[i]!),
          ];
        }),
      ),
  });
  if (outcome.kind !== 'returned')
    throw new Error(outcome.kind === 'stopped' ? outcome.message : outcome.diagnostic.message);
  return [...valuesOf(outcome.results[0]!)];
};

function expansionOf(types: ScalingTypes, reading: ScaleReading): ExpansionText {
  const { func, piece } = compileScaling(types);
  const [fault] = expandScalingOps(piece.module, reading);
  if (fault) return { error: fault.message, help: fault.help };
  const ops = bodyOf(func)!.operations.slice(0, -1);
  return { lines: ops.map((op) => printOperation(op, { ...release, keepNames: true }).trim()) };
}

const held = ({ types }: ScalingCase, scale: number): number => roundExact(types.scale, scale, SATURATING).value;

/** Throws, with the verifier's help, if the op refuses the types. */
export function measureScaling(question: ScalingQuestion): ScalingAnswer {
  const scalingCase = caseOf(question);
  const { types } = scalingCase;
  const written = [...QUOTED_SCALES, question.typedScale];
  const inputs = inputsOf(scalingCase);
  const examples = measureScales(
    scalingCase,
    written.map((scale) => held(scalingCase, scale)),
    applyScaling,
  );
  return {
    question,
    input: inputs.length === 1 ? inputs[0] : undefined,
    curve: measureScales(scalingCase, scalesBetween(types.scale, question.from, question.to), applyScaling),
    examples: examples.map((point, i) => ({ ...point, written: written[i]! })),
    roundTrips: roundTrips(scalingCase, held(scalingCase, question.typedScale), applyScaling),
    expansions: { before: expansionOf(types, 'nearest'), after: expansionOf(types, 'value') },
  };
}

/** One point of the chart as a program for the editor. */
export function scalingSource(question: ScalingQuestion, scale: number): string {
  const scalingCase = caseOf(question);
  const point = measureScales(scalingCase, [held(scalingCase, scale)], applyScaling)[0]!;
  const verb = question.types.direction === 'truncf' ? 'divides' : 'multiplies';
  const comments = SCALE_READINGS.map((reading) => {
    const { applied, result } = point.readings[reading];
    return `// The ${reading} reading ${verb} by ${printNumber(applied)}${result === undefined ? '' : ` and gives ${printNumber(result)}`}.\n`;
  });
  const exact = point.exact === undefined ? '' : `// The exact result is ${printNumber(point.exact)}.\n`;
  return `${exact}${comments.join('')}\n${scalingProgram(scalingCase.types, inputsOf(scalingCase), point.scale)}`;
}

interface ScalingOpUse {
  readonly valueId: string;
  readonly types: ScalingTypeNames;
}

/** The scaling ops that ran, in source order. */
export function scalingOps(session: Session, _args: null): ScalingOpUse[] {
  return session.values.flatMap(({ id, value }): ScalingOpUse[] => {
    const op = value.definingOp;
    if (op?.name !== scalingTruncf.name && op?.name !== scalingExtf.name) return [];
    const [input = '', scale = '', result = ''] = [...op.operands, value].map(({ type }) => elementOf(type).text);
    const sides =
      op.name === scalingTruncf.name
        ? { direction: 'truncf' as const, wide: input, narrow: result }
        : { direction: 'extf' as const, wide: result, narrow: input };
    return [{ valueId: id, types: { ...sides, scale, rounding: roundingModeOf(op) ?? 'to_nearest_even' } }];
  });
}
