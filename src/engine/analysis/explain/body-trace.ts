// The ops inside a body, such as that of linalg.generic. Each is traced as it would be if it stood in the function.
import type { Operation } from '../../ir';
import type { Evaluation } from '../../opdef';
import { StoredNumerics } from '../../tensor';
import type { Tensor } from '../../tensor';
import { Recording } from './recording';
import { Replay } from './replay';
import type { RunView } from './run-view';
import { ElementTracer } from './trace';

const MOST_REMARKS = 3;

export class BodyTrace {
  /** Those of the op around the body, whose reads are shown. */
  operands: readonly Tensor[] = [];
  isApproximate = false;
  /** Undefined for an op that ran several times and had different things to say. */
  private readonly remarks = new Map<Operation, string | undefined>();

  constructor(
    private readonly run: RunView,
    private readonly recording: Recording,
  ) {}

  get remark(): string | undefined {
    const sentences = new Set([...this.remarks.values()].filter((remark) => remark !== undefined));
    return [...sentences].slice(-MOST_REMARKS).join(' ') || undefined;
  }

  readonly watch = (evaluation: Evaluation, results: readonly Tensor[]): void => {
    const { op, operands } = evaluation;
    const definition = this.run.ops.get(op.name)!;
    const [result, inner] = [results[0], new Recording()];
    if (result?.codes.length !== 1) return;
    const replay = new Replay(this.run, evaluation, 0, inner);
    if (replay.recipe) new ElementTracer(replay, inner).trace(result, 0);
    for (const { tensor, index } of inner.history) {
      const source = operands[replay.operands.indexOf(tensor)]!;
      if (this.operands.includes(source)) this.recording.read(source, index);
    }
    this.recording.steps.push(...inner.steps);
    this.isApproximate ||= definition.accuracy === 'within-one-ulp';
    const remark = definition.remark?.({ ...evaluation, numerics: new StoredNumerics() }, 0, result);
    this.remarks.set(op, !this.remarks.has(op) || this.remarks.get(op) === remark ? remark : undefined);
  };
}
