import { describe, expect, test } from 'vitest';
import { DEFAULT_RUN_SETTINGS, Session, check, inspect, run } from '../api';

const inspected = (source) => inspect({ source, release: 'llvm-2026-07', target: { kind: 'from-text' } });
const f32 = (...values) => ({ shape: [], format: 'f32', bytes: new Uint8Array(Float32Array.from(values).buffer) });

function ran(source, inputs = {}, functionName = 'f') {
  expect(inspected(source).problems).toEqual([]);
  const { runs, problems } = run(source, { functionName, inputs: new Map(Object.entries(inputs)) });
  expect(problems).toEqual([]);
  return runs[0];
}

const marksOf = ({ results }) => results.map(({ values, dependsOn }) => [values.join(), dependsOn]);

const around = (hole) => `func.func @f(%x: f32) -> (f32, f32) {
  ${hole}
  %sum = arith.addf %h, %x : f32
  %square = arith.mulf %x, %x : f32
  return %sum, %square : f32, f32
}`;

describe('an unknown op', () => {
  test.each([
    '%h = acme.gelu %x : f32',
    '%h = "acme.gelu"(%x) {mode = #acme.mode<fast>} : (f32) -> f32',
    '%h = llvm.intr.exp(%x) : (f32) -> f32',
    '%h = acme.read from "port" at %x',
    '%t = acme.open : !acme.handle\n  %h = acme.read %t[%x] {a = {b = 1}}\n    : !acme.handle -> f32',
    '%h = acme.loop %i = %x iter(%a: f32) {\n %b = arith.addf %a, %i : f32\n acme.yield %b\n} else {\n yield\n}',
    '%h = "acme.map"(%x) ({\n^bb0(%a: f32):\n "acme.yield"(%a) : (f32) -> ()\n}) : (f32) -> f32',
    '%m = memref.alloc() : memref<f32>\n memref.store %x, %m[] : memref<f32>\n %h = memref.load %m[] : memref<f32>',
  ])('gives an input, and marks only what follows from it: %s', (hole) => {
    const source = around(hole);
    expect(marksOf(ran(source, { x: f32(3), h: f32(10) }))).toEqual([
      ['13', ['%h']],
      ['9', undefined],
    ]);
    expect(inspected(source).notices.at(-1).message).toContain('%h becomes an input');
    expect(check(source).problems).not.toEqual([]);
  });

  test.each(['arith.adf %x, %x', 'arit.addf %x, %x', 'tosa.gelu %x', 'gelu %x'])('%s stays an error', (op) => {
    expect(inspected(around(`%h = ${op} : f32`)).problems).toHaveLength(1);
  });

  test.each([
    ['%h = acme.gelu %y : f32', 'use of undeclared SSA value name'],
    ['%h = acme.gelu(%x : f32', "this '(' is never closed"],
  ])('%s is an error', (hole, message) => {
    expect(inspected(around(hole)).problems.map((problem) => problem.message)).toEqual([message]);
  });

  test('a result that nothing uses has the type that the op writes', () => {
    const source = 'func.func @f(%x: f32) { %a = acme.cast %x : f32 to i8 %b = acme.size %x : i1 return }';
    const { report } = new Session({ ...DEFAULT_RUN_SETTINGS, source, functionId: null });
    expect(report.values.map(({ name, type, hole }) => [name, type, hole])).toEqual([
      ['%x', 'f32', undefined],
      ['%a', 'i8', 'acme.cast'],
    ]);
  });

  test('a position names an argument before it names the result of a hole', () => {
    const source = around('%0 = acme.gelu %x : f32\n %h = arith.negf %0 : f32');
    expect(ran(source, { 0: f32(3), '%0': f32(1) }).results[0].values).toEqual(['2']);
  });

  test('a branch stops the run', () => {
    const source = 'func.func @f(%x: f32) -> f32 {\n cf.br ^next(%x : f32)\n^next(%y: f32):\n return %y : f32\n}';
    expect(run(source).runs[0].error).toBe('Narrowcast does not know where cf.br leads');
  });

  test('a test may still expect upstream’s refusal', () => {
    const source = '// expected-error@+1 {{unregistered dialect}}\n"acme.op"() : () -> ()';
    expect(inspected(source).problems.map(({ expected }) => expected)).toEqual([true]);
  });
});

test('a declared function is a hole, also within a callee, and check passes it', () => {
  const source = `func.func private @exp(f32) -> f32
    func.func @twice(%a: f32) -> f32 {
      %e = call @exp(%a) : (f32) -> f32
      %r = arith.addf %e, %e : f32
      return %r : f32
    }
    ${around('%h = call @twice(%x) : (f32) -> f32')}`;
  const outcome = ran(source, { x: f32(1), 'e@twice': f32(4) });
  expect(marksOf(outcome)[0]).toEqual(['9', ['%e@twice']]);
  expect(outcome.holes).toMatchObject([{ name: '@exp', line: 3, inputs: ['%e@twice'] }]);
  expect(check(source).problems).toEqual([]);
});

test('what a variable held is marked, since a hole may have written to it', () => {
  const source = `tosa.variable @v = dense<1.0> : tensor<f32>
    func.func @f() -> tensor<f32> {
      acme.poke @v
      %0 = tosa.variable_read @v : tensor<f32>
      return %0 : tensor<f32>
    }`;
  expect(marksOf(ran(source))).toEqual([['1', ['acme.poke']]]);
});

test('a result of a foreign type keeps its place', () => {
  const source = 'func.func @f(%t: !acme.token, %x: f32) -> (!acme.token, f32) { return %t, %x : !acme.token, f32 }';
  expect(ran(source, { 1: f32(2) }).results).toMatchObject([{ notComputed: true, values: [] }, { values: ['2'] }]);
});

test('a function within an unknown op runs, and a transform script is passed over', () => {
  const source = `acme.executable @e target(<"cpu">) {
      builtin.module {
        func.func @f(%x: f32) -> f32 { return %x : f32 }
      }
    }
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
        %0 = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    }`;
  expect(ran(source, { x: f32(2) })).toEqual({ function: 'f', results: [expect.objectContaining({ values: ['2'] })] });
  expect(inspected(source).notices.at(-1).message).toBe('This transform script is passed over');
});
