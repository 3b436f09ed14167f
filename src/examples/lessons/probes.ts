// What a step's figures can ask the engine. Only the test runs this; lessons import its type.
import { Comparison, Session, inspect, query, reportOnTarget, verdicts } from '../../engine/api';
import type {
  BlockContents,
  CompareRow,
  DataByHash,
  FoundPlan,
  PlanEvent,
  Quality,
  Size,
  DiffEvent,
  DiffVerdict,
  ScaleReading,
  Target,
} from '../../engine/api';
import { diffPairs } from '../../engine/api/diff';
import { answerPlanQuestion } from '../../engine/api/plans';
import {
  E4M3FN,
  E8M0,
  F32,
  NEAREST_EVEN,
  decode,
  fieldsOf,
  findFloatFormat,
  parseSums,
  planSum,
  printBinary,
  printHex,
  roundExact,
  runningFormat,
  ulpAt,
} from '../../engine/formats';
import type { FloatFormat, SumSetting } from '../../engine/formats';
import { finish } from '../../engine/run';
import { diffQuestionOf, diffReportOf } from '../../state/diff';
import type { Scene } from '../../state/document';
import { cellsIn, planQuestionOf } from '../../state/model';
import type { ModelTask } from '../../state/model';

interface Stored {
  readonly format: FloatFormat;
  readonly value: number;
  readonly hex: string;
  /** With a space between the fields. */
  readonly bits: string;
  readonly exponentField: number;
  /** Between the format's values here. */
  readonly gap: number;
}

export interface Probes {
  /** An element of a value of the program, with its block's scale applied. */
  readonly value: (valueId: string, element?: number, reading?: ScaleReading) => number;
  readonly sum: (valueId: string) => number;
  readonly count: (valueId: string) => number;
  /** The selected element, unless another value is named. */
  readonly stored: (valueId?: string) => Stored;
  readonly decoded: (format: string, code: number) => Stored;
  readonly rounded: (format: string, number: number) => Stored;
  /** The block of the selected element, unless another is named. */
  readonly block: (valueId?: string, element?: number) => BlockContents & { scale: number; flushed: number };
  /** A row of the Compare panel, for the selected value unless another is named. */
  readonly row: (
    id: string,
    valueId?: string,
  ) => CompareRow & { decibels: string; firstScale: number; blockSize: number };
  /** What the Diff panel finds. It throws if that is another verdict. */
  readonly diff: <Verdict extends DiffVerdict['verdict']>(verdict: Verdict) => DiffVerdict & { verdict: Verdict };
  /** What the Model panel measures for the plan, finds for one layer in the first format, and finds by its search. */
  readonly planned: () => { readonly quality: Quality; readonly size: Size };
  readonly swept: (layer: string) => Quality;
  readonly found: () => FoundPlan;
  readonly sums: SumSetting;
  /** How many bits after the point a chip keeps in a sum of fp8 products. */
  readonly keptBits: (chip: string) => number;
  readonly firstError: () => string;
  readonly smallestTarget: () => Target;
  readonly firstAcceptingRelease: () => string;
  /** Of the target that the program is validated against. */
  readonly version: string;
}

function storedIn(name: string, code: bigint): Stored {
  const format = findFloatFormat(name)!;
  const value = decode(format, code);
  const digits = printBinary(format, code);
  const [exponentStart, mantissaStart] = [Number(format.signed), format.bits - format.mantissaBits];
  return {
    format,
    value,
    hex: printHex(format, code),
    bits: [digits.slice(0, exponentStart), digits.slice(exponentStart, mantissaStart), digits.slice(mantissaStart)]
      .join(' ')
      .trim(),
    exponentField: Number(fieldsOf(format, code).exponent),
    get gap() {
      return ulpAt(format, value);
    },
  };
}

export function probesOf(scene: Scene, data: DataByHash): Probes {
  const { functionId, element: selectedElement } = scene.selection;
  const selectedId = scene.selection.valueId!;
  const session = new Session({ ...scene, functionId }, data);
  const ask = (kind: ModelTask): PlanEvent[] => {
    const events: PlanEvent[] = [];
    finish(answerPlanQuestion(planQuestionOf(scene, kind), data, (event) => events.push(event)));
    return events;
  };
  const numbers = (valueId: string, run = session): number[] =>
    query(run, 'preview', { valueId, length: Infinity }).values.map((text) =>
      Number(text.replace('inf', 'Infinity').replace('nan', 'NaN')),
    );
  return {
    value: (valueId, element = 0, scaleReading = scene.scaleReading) =>
      numbers(valueId, new Session({ ...scene, functionId, scaleReading }))[element]!,
    sum: (valueId) => numbers(valueId).reduce((sum, number) => sum + number),
    count: (valueId) => numbers(valueId).length,
    stored(valueId = selectedId) {
      const { formatName, code } = query(session, 'describeElement', {
        valueId,
        element: selectedElement,
        scaleId: null,
      });
      return storedIn(formatName, code);
    },
    decoded: (format, code) => storedIn(format, BigInt(code)),
    rounded: (format, number) => storedIn(format, roundExact(findFloatFormat(format)!, number, NEAREST_EVEN).code),
    block(valueId = selectedId, element = selectedElement) {
      const { contents } = query(session, 'selectedBlock', { valueId, element, scaleId: null })!;
      const flushed = contents.elements.filter(({ loss }) => loss === 'flushed').length;
      return { ...contents, scale: decode(E8M0, BigInt(contents.scaleCode)), flushed };
    },
    row(id, valueId = selectedId) {
      const comparison = new Comparison({ tensor: query(session, 'wholeValue', { valueId }) });
      const [row, { block, blockSize }] = [comparison.row(id), comparison.view(id, {}, 0)];
      return { ...row, decibels: row.qsnr.toFixed(2), firstScale: block.scale, blockSize };
    },
    diff(verdict) {
      const events: DiffEvent[] = [];
      finish(diffPairs(diffQuestionOf(scene), new Map(), (event) => events.push(event)));
      const found = diffReportOf(events)!.verdicts[0]!;
      if (found.verdict !== verdict) throw new Error(`the verdict is ${found.verdict}`);
      return found as DiffVerdict & { verdict: typeof verdict };
    },
    planned: () => ask('measure').find((event) => 'measured' in event)!.measured,
    swept: (layer) => cellsIn(ask('sweep')).find((cell) => cell.layer === layer)!,
    found: () => ask('search').find((event) => 'found' in event)!.found,
    sums: parseSums(scene.sums),
    keptBits: (chip) =>
      runningFormat(planSum(chip, { a: { format: E4M3FN }, b: { format: E4M3FN }, accumulator: F32 })).mantissaBits,
    firstError: () => inspect(scene).problems[0]!.message,
    firstAcceptingRelease: () => verdicts(scene).find(({ failures }) => failures.length === 0)!.release,
    version: inspect(scene).target?.target.version ?? 'none',
    smallestTarget: () => reportOnTarget({ ...scene, functionId, wholeFile: true }).smallest!.target,
  };
}
