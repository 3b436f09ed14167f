import { expect, test } from 'vitest';
import { Session, query, run } from '../api';

const count = (name, value) => `${name} = "tosa.const"() {values = dense<${value}> : tensor<i32>} : () -> tensor<i32>`;

/** Casts by table count as much as other ops, and take the least time. */
function loop(size, turns) {
  const [type, other] = ['f8E5M2', 'f8E4M3FN'].map((element) => `tensor<${size}x${element}>`);
  return `func.func @f(%x: ${type}) -> tensor<i32> {
    %before = tosa.exp %x : (${type}) -> ${type}
    ${count('%zero', 0)}
    %end:2 = "tosa.while_loop"(%zero, %x) ({ ^bb0(%i: tensor<i32>, %unused: ${type}):
      ${count('%turns', turns)}
      %again = tosa.greater %turns, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
      tosa.yield %again : tensor<i1>
    }, { ^bb0(%j: tensor<i32>, %carried: ${type}):
      ${count('%one', 1)}
      %k = tosa.add %j, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %cast = tosa.cast %carried : (${type}) -> ${other}
      %next = tosa.cast %cast : (${other}) -> ${type}
      tosa.yield %k, %next : tensor<i32>, ${type}
    }) : (tensor<i32>, ${type}) -> (tensor<i32>, ${type})
    return %end#0 : tensor<i32>
  }`;
}

test('a loop over large tensors is refused by its work, and the f64 run does not repeat it', () => {
  const source = loop(1_000_000, 2 ** 31 - 1);
  const session = new Session({ source, release: 'llvm-22', scaleReading: 'value', functionId: null, seed: 0 });
  expect(session.report.failure.message).toMatch(/limit of 300000000 steps .* iteration 7\d$/);
  const totals = Object.fromEntries(query(session, 'programPrecision', {}).map(({ id, total }) => [id, total]));
  expect(totals['%before'].differing).toBeGreaterThan(0);
  expect(totals['%next'].notComparable).toBe('tosa.while_loop does not end (line 4)');
});

test.each([
  ['a few turns on large tensors', 1_000_000, 50],
  ['many turns on small ones, whose work adds up to more than the limit', 520, 130_000],
])('a loop runs for %s', (_, size, turns) => {
  expect(run(loop(size, turns)).runs[0].results[0].values).toEqual([String(turns)]);
});

test('work outside loops is not limited, even in calls', () => {
  const [wide, narrow] = ['f8E5M2', 'f8E4M3FN'].map((element) => `tensor<16000000x${element}>`);
  const source = `func.func @f() {
    %x = arith.constant dense<1.0> : ${wide}
    ${`call @layer(%x) : (${wide}) -> ()\n`.repeat(12)}
    return
  }
  func.func @layer(%x: ${wide}) { %y = tosa.cast %x : (${wide}) -> ${narrow} return }`;
  expect(run(source, { functionName: 'f' })).toEqual({ runs: [{ function: 'f', results: [] }], problems: [] });
});

test('each level of a recursion holds tensors of its own', () => {
  const source = `func.func @f() -> tensor<16000000xi64> {
    %c = arith.constant dense<1> : tensor<16000000xi64>
    %inner = call @f() : () -> tensor<16000000xi64>
    return %c : tensor<16000000xi64>
  }`;
  expect(run(source).runs[0].error).toContain('limit of 1 GiB');
});
