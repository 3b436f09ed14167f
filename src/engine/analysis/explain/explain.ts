import { inputsOf, operandSpecAt } from '../../opdef';
import type { Evaluation } from '../../opdef';
import { StoredNumerics } from '../../tensor';
import { BodyTrace } from './body-trace';
import { forwardingOf } from './forwarding';
import type { Forwarding } from './forwarding';
import { reduceReads, termReads } from './operands';
import type { OperandUse } from './operands';
import { MOST_TRACED_READS, Recording, TooLongToTrace } from './recording';
import type { SumRecord } from './recording';
import { Replay } from './replay';
import type { Computed, RunView } from './run-view';
import { stepsOf } from './steps';
import type { TraceStep } from './steps';
import { ElementTracer } from './trace';
import type { Derivation } from './trace';

export interface Explanation {
  readonly derivation: Derivation | { readonly kind: 'forwarded' | 'too-long' };
  readonly operands: readonly OperandUse[];
  readonly steps: readonly TraceStep[];
  readonly omittedSteps: number;
  /** What the steps cannot show. */
  readonly remark?: string;
  /** The op's result is an f64 library function's, not the exact one. */
  readonly isApproximate?: boolean;
  /** The bits that the trace arrived at. */
  readonly tracedCode?: bigint;
}

const NOTHING = { operands: [], steps: [], omittedSteps: 0 };

function explainForwarding({ sentence, from }: Forwarding, index: number): Explanation {
  const operands = from
    ? [
        {
          role: 'from',
          name: from.value.name,
          valueId: from.id,
          isSetting: false,
          ...reduceReads(from.tensor, [index]),
        },
      ]
    : [];
  return { ...NOTHING, derivation: { kind: 'forwarded' }, remark: sentence, operands };
}

interface Trace extends ReturnType<ElementTracer['trace']> {
  readonly settings: Recording;
  readonly recording: Recording;
  readonly body: BodyTrace;
  readonly replay: Replay;
}

function traceResult(run: RunView, { value, tensor }: Computed, evaluation: Evaluation, index: number): Trace {
  const [settings, recording] = [new Recording(), new Recording()];
  const body = new BodyTrace(run, recording);
  const replay = new Replay(run, { ...evaluation, watchBody: body.watch }, value.position, settings);
  body.operands = replay.operands;
  return { ...new ElementTracer(replay, recording).trace(tensor, index), settings, recording, body, replay };
}

/** The sum behind an element, as its op would add it under a sum model. Undefined if the op adds no products. */
export function traceSum(run: RunView, computed: Computed, index: number, sums: string): SumRecord | undefined {
  const { evaluation } = computed;
  if (!evaluation || !run.ops.get(evaluation.op.name)?.sumsProducts) return undefined;
  try {
    const { recording } = traceResult(
      run,
      computed,
      { ...evaluation, semantics: { ...evaluation.semantics, sums } },
      index,
    );
    return recording.steps.findLast((record) => record.kind === 'sum');
  } catch (error) {
    if (error instanceof TooLongToTrace) return undefined;
    throw error;
  }
}

function explainResult(run: RunView, computed: Computed, evaluation: Evaluation, index: number): Explanation {
  const [{ op }, { tensor }] = [evaluation, computed];
  const definition = run.ops.get(op.name)!;
  const { derivation, code, copiedFrom, settings, recording, body, replay } = traceResult(
    run,
    computed,
    evaluation,
    index,
  );
  const inputs = inputsOf(op, definition);
  const read = replay.operands.filter((operand) => recording.reads.has(operand) || settings.reads.has(operand));
  const operands = read.map((operand): OperandUse => {
    const position = replay.operands.indexOf(operand);
    const spec = position < op.operands.length ? operandSpecAt(op, definition.operands, position) : undefined;
    const indices = [...(recording.reads.get(operand) ?? settings.reads.get(operand)!)];
    return {
      role: spec?.name ?? 'operand',
      name: inputs[position]!.name,
      valueId: replay.valueOf(operand)?.id,
      isSetting: !recording.reads.has(operand),
      ...reduceReads(operand, indices, copiedFrom?.tensor === operand ? copiedFrom.index : undefined),
    };
  });
  const { steps, omitted } = stepsOf(recording, (start, end) => termReads(read, recording.history.slice(start, end)));
  return {
    derivation,
    operands,
    steps,
    omittedSteps: omitted,
    remark: definition.remark?.({ ...evaluation, numerics: new StoredNumerics() }, index, tensor) ?? body.remark,
    isApproximate: definition.accuracy === 'within-one-ulp' || body.isApproximate,
    tracedCode: code,
  };
}

/** Why one element of a value is what it is. */
export function explainElement(run: RunView, computed: Computed, index: number): Explanation {
  const forwarding = forwardingOf(run, computed);
  if (forwarding) return explainForwarding(forwarding, index);
  try {
    return explainResult(run, computed, computed.evaluation!, index);
  } catch (error) {
    if (!(error instanceof TooLongToTrace)) throw error;
    const remark = `It is made from more than ${MOST_TRACED_READS.toLocaleString('en')} elements, which is the limit for tracing.`;
    return { ...NOTHING, derivation: { kind: 'too-long' }, remark };
  }
}
