// What a program expects of its own values, as IREE's tests do.
import type { RunListener } from '../interpreter';
import { touches } from '../ir';
import type { Operation, Span } from '../ir';
import type { Registry } from '../opdef';
import { dependenceOnHoles, holesOf } from './holes';

/** For each expectation that was reached: how it first failed, or undefined if it always held. */
export type Failures = Map<Operation, string | undefined>;

export const collectInto =
  (failures: Failures): RunListener['onExpectation'] =>
  (op, failure) =>
    void failures.set(op, failures.get(op) ?? failure);

export interface Expectation {
  /** One that rests on a hole is `not-judged`, since the values that it saw are not the program's. */
  readonly verdict: 'met' | 'unmet' | 'not-judged';
  /** A sentence without its full stop. */
  readonly message: string;
}

export function judgeExpectations(
  failures: Failures,
  func: Operation,
  ops: Registry,
): (Expectation & { span: Span })[] {
  if (failures.size === 0) return [];
  const dependenceOf = dependenceOnHoles(func, ops);
  const allHoles = holesOf(func).holes.map(({ name }) => name);
  return [...failures].map(([op, failure]) => {
    const holes = [...new Set(touches(func.span, op.span.start) ? op.operands.flatMap(dependenceOf) : allHoles)];
    const [span, outcome] = [op.nameSpan, failure === undefined ? 'is met' : `is not met: ${failure}`];
    if (holes.length === 0) return { span, verdict: failure ? 'unmet' : 'met', message: `${op.name} ${outcome}` };
    const message = `${op.name} is not judged, since it rests on a hole (${holes.join(', ')}). With the present inputs it ${outcome}`;
    return { span, verdict: 'not-judged', message };
  });
}
