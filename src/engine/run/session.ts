// One run of one function, kept so that the panels can ask about its values.
import { chooseFunction, compileDocument, createIdMaker } from '../compile';
import type { FunctionEntry } from '../compile';
import { bodyOf, concreteType } from '../interpreter';
import { valuesDefinedBy, walk } from '../ir';
import type { Operation, Shape, Value } from '../ir';
import type { Evaluation, Release } from '../opdef';
import { RELEASES } from '../releases';
import { LineMap } from '../syntax/lit';
import type { Range } from '../syntax/lit';
import { requireFormat } from '../tensor';
import type { Tensor } from '../tensor';
import type { ArgumentSetting, DataByHash, InputProblem } from './arguments/settings';
import { execute } from './execute';
import type { Outcome } from './execute';
import { scalesReadIn } from './scales-read';
import type { RunRequest } from './settings';

/** A value as the run left it. */
export interface Computed {
  readonly id: string;
  readonly value: Value;
  readonly tensor: Tensor;
  /** Undefined for an argument of the function or of a region. */
  readonly evaluation: Evaluation | undefined;
}

export interface ValueSummary {
  /** Its name, with `~2` and so on where regions repeat it. */
  readonly id: string;
  readonly name: string;
  /** With the sizes of this run in place of `?`. */
  readonly type: string;
  readonly elementType: string;
  /** The format of one stored element, for `findFormat`. */
  readonly formatName: string;
  readonly shape: Shape;
  readonly blockScaled: boolean;
  /** Undefined for an argument. */
  readonly opName: string | undefined;
  readonly operandIds: readonly string[];
  readonly isInput: boolean;
  readonly returned: boolean;
  /** Of its name where it is defined, and of the op that defines it. */
  readonly range: Range;
  readonly opRange: Range;
  /** Why some of its elements are undefined; empty if none is. */
  readonly undefinedReasons: readonly string[];
}

export interface RunReport {
  /** `unsound` and `no-function` have no values; `stopped` has those computed before `failure`. */
  readonly status: Outcome['kind'] | 'no-function';
  readonly functionId: string | undefined;
  readonly functionName: string | undefined;
  /** In source order. A value in a loop is that of the last turn. */
  readonly values: readonly ValueSummary[];
  readonly failure?: { readonly message: string; readonly range: Range };
  readonly inputProblems: readonly InputProblem[];
  /** Whether the program has an op that the scale reading applies to. */
  readonly readsScales: boolean;
}

function identifyValues(func: Operation): Map<Value, string> {
  const values: Value[] = [];
  walk(func, (op) => values.push(...valuesDefinedBy(op)));
  const idOf = createIdMaker();
  return new Map(values.map((value) => [value, idOf(value.name)]));
}

export class Session {
  readonly release: Release;
  readonly entry: FunctionEntry | undefined;
  readonly report: RunReport;
  /** The loop or call that was refused for not ending. */
  readonly endless: Operation | undefined;
  /** Those of the function that is run. */
  readonly argumentSettings: readonly ArgumentSetting[];
  private readonly inputProblems: InputProblem[] = [];
  private readonly ids: ReadonlyMap<Value, string>;
  private readonly computed = new Map<string, Computed>();

  constructor(
    readonly request: RunRequest,
    readonly data: DataByHash = new Map(),
  ) {
    const { source, functionId } = request;
    this.release = RELEASES[request.release];
    this.entry = chooseFunction(compileDocument(source, this.release, true), functionId);
    this.ids = this.entry ? identifyValues(this.entry.func) : new Map();
    this.argumentSettings = request.inputs?.arguments.filter((setting) => setting.functionId === this.entry?.id) ?? [];
    const outcome =
      this.entry &&
      execute(this.entry, request, {
        argumentSettings: this.argumentSettings,
        data,
        onProblem: (problem) => this.inputProblems.push(problem),
        listener: {
          enterBlock: (block, inputs) => this.record(block.arguments, inputs, undefined),
          afterOp: (evaluation, results) => this.record(evaluation.op.results, results, evaluation),
        },
      });
    this.endless = outcome?.kind === 'stopped' ? outcome.endless : undefined;
    this.report = this.describe(outcome, new LineMap(source));
  }

  private record(values: readonly Value[], tensors: readonly Tensor[], evaluation: Evaluation | undefined): void {
    values.forEach((value, i) => {
      const id = this.ids.get(value);
      if (id !== undefined) this.computed.set(id, { id, value, tensor: tensors[i]!, evaluation });
    });
  }

  /** The values that were computed, in source order. */
  get values(): Computed[] {
    return [...this.ids.values()].flatMap((id) => this.computed.get(id) ?? []);
  }

  /** What the function returned, by position; nothing if it stopped before that. */
  get results(): Computed[] {
    const last =
      this.entry && this.report.status === 'returned' ? bodyOf(this.entry.func)?.operations.at(-1) : undefined;
    return last?.operands.map((operand) => this.value(this.ids.get(operand)!)) ?? [];
  }

  value(id: string): Computed {
    const found = this.computed.get(id);
    if (!found) throw new Error(`this run has no value ${id}`);
    return found;
  }

  idOf(value: Value): string | undefined {
    return this.ids.get(value);
  }

  private describe(outcome: Outcome | undefined, lines: LineMap): RunReport {
    const body = this.entry && bodyOf(this.entry.func);
    const [inputs, returned] = [new Set(body?.arguments), new Set(body?.operations.at(-1)?.operands)];
    return {
      status: outcome?.kind ?? 'no-function',
      functionId: this.entry?.id,
      functionName: this.entry?.name,
      failure: outcome?.kind === 'stopped' ? { message: outcome.message, range: lines.range(outcome.span) } : undefined,
      inputProblems: this.inputProblems,
      readsScales: this.entry !== undefined && scalesReadIn(this.entry, this.release).length > 0,
      values: this.values.map(({ id, value, tensor }) => ({
        id,
        name: value.name,
        type: concreteType(value.type, tensor.shape).text,
        elementType: tensor.element.text,
        formatName: requireFormat(tensor.element).name,
        shape: tensor.shape,
        blockScaled: tensor.scales !== undefined,
        opName: value.definingOp?.name,
        operandIds: value.definingOp?.operands.flatMap((operand) => this.ids.get(operand) ?? []) ?? [],
        isInput: inputs.has(value),
        returned: returned.has(value),
        range: lines.range(value.span),
        opRange: lines.range(value.definingOp?.span ?? value.span),
        undefinedReasons: tensor.undefinedElements?.reasons ?? [],
      })),
    };
  }
}
