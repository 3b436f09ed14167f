// The run without rounding. It goes in step with the real one, op by op, so it can never loop for longer than that did.
import type { Operation } from '../../ir';
import type { Evaluation, OpDefinition } from '../../opdef';
import type { Numerics, Tensor } from '../../tensor';
import { evaluateUnrounded, isComparable } from './reference';
import type { NotComparable, Reference, Step } from './reference';

/** From real tensors to their references. Regions, calls and variables hand tensors on, and so their references too. */
class Layer {
  private readonly references = new WeakMap<Tensor, Reference>();
  /** Set while the real run is on a path that this one would not have taken. */
  detour: NotComparable | undefined;
  /** The first detour, after which variables may hold anything. */
  private firstDetour: NotComparable | undefined;

  of(tensor: Tensor): Reference {
    return this.references.get(tensor) ?? tensor;
  }

  /** `outputs` stand for `results` from here on. */
  record(results: readonly Tensor[], outputs: readonly Tensor[], references: readonly Reference[]): void {
    references.forEach((reference, i) => {
      if (reference !== results[i]) this.references.set(outputs[i]!, reference);
    });
  }

  decide(op: Operation, condition: Tensor): void {
    const reference = this.of(condition);
    if (reference === condition) return;
    const what = op.name === 'tosa.cond_if' ? 'takes the other branch' : 'makes another number of turns';
    this.detour ??= isComparable(reference) ? { reason: `without rounding, ${op.name} ${what}`, op } : reference;
    this.firstDetour ??= this.detour;
  }

  follow(step: Step, numerics: Numerics): Reference[] {
    const { evaluation, results } = step;
    const readsVariable = evaluation.op.name === 'tosa.variable_read';
    const lost = this.detour ?? (readsVariable ? this.firstDetour : undefined);
    if (lost) return results.map(() => lost);
    if (readsVariable) return results.map((result) => this.of(result));
    return evaluateUnrounded(
      step,
      evaluation.operands.map((operand) => this.of(operand)),
      numerics,
    );
  }
}

/** An op may hand back a tensor that it was given, whose own reference must stay as it is. */
const copiesOf = (results: readonly Tensor[]): Tensor[] => results.map((result) => ({ ...result }));

export const hasBody = (op: Operation): boolean => op.regions.length > 0 || op.name === 'func.call';

export class Shadow {
  /** The first starts at the function's arguments; each other one at the operands of an op whose body is running. */
  private readonly layers = [new Layer()];
  /** For the results of ops with a body: that op alone without rounding. */
  private readonly bodies = new WeakMap<Tensor, Reference>();

  constructor(private readonly numerics: Numerics) {}

  /** The whole function without rounding. */
  of(tensor: Tensor): Reference {
    const whole = this.layers[0]!;
    return whole.detour ?? whole.of(tensor);
  }

  ofBodyAlone(result: Tensor): Reference | undefined {
    return this.bodies.get(result);
  }

  /** Evaluates an op for the real run, and then without rounding. */
  runStep(definition: OpDefinition, evaluation: Evaluation): Tensor[] {
    const results = definition.evaluate!(evaluation);
    const outputs = copiesOf(results);
    for (const layer of results.length > 0 ? this.layers : [])
      layer.record(results, outputs, layer.follow({ definition, evaluation, results }, this.numerics));
    return outputs;
  }

  /** Follows an op that the real run has evaluated already. */
  follow(step: Step): void {
    const whole = this.layers[0]!;
    whole.record(step.results, step.results, whole.follow(step, this.numerics));
  }

  /** Evaluates a branch, loop or call for the real run, watching whether rounding changed its course. */
  runBody(definition: OpDefinition, evaluation: Evaluation, measuresAlone: boolean): Tensor[] {
    const { op } = evaluation;
    const { layers } = this;
    if (measuresAlone) layers.push(new Layer());
    const detoursBefore = layers.map(({ detour }) => detour);
    const decide = (condition: Tensor): void => layers.forEach((layer) => layer.decide(op, condition));
    if (op.name === 'tosa.cond_if') decide(evaluation.operand(0));
    const results = definition.evaluate!({
      ...evaluation,
      runRegion: (region, inputs) => {
        const yielded = evaluation.runRegion(region, inputs);
        if (op.name === 'tosa.while_loop' && region === op.regions[0]) decide(yielded[0]!);
        return yielded;
      },
    });
    const outputs = copiesOf(results);
    layers.forEach((layer, depth) => {
      layer.record(
        results,
        outputs,
        results.map((result) => layer.detour ?? layer.of(result)),
      );
      layer.detour = detoursBefore[depth];
    });
    const alone = measuresAlone && layers.pop();
    if (alone) for (const output of outputs) this.bodies.set(output, alone.of(output));
    return outputs;
  }
}
