// The f64 run, "Why this number?" and the argument search know an op by its definition alone.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Session, query } from '../api';
import { anyType, defineOp, yieldedValues } from '../opdef';
import { RELEASES } from '../releases';
import { withPlanOps } from '../run';

const { ops } = RELEASES['llvm-2026-07'];
const GENERIC = { syntax: { kind: 'functional' }, summary: '' };
const many = (name) => [{ name, type: anyType, variadic: true }];
const renamed = (name, as) => ({ ...ops.get(name), name: as });

/** Counts up to its first operand and carries the others, as scf.for does. */
const countedLoop = defineOp({
  ...GENERIC,
  name: 'tosa.counted',
  operands: many('inputs'),
  results: many('outputs'),
  regions: [{ name: 'body' }],
  evaluate({ op, operands: [count, ...initial], numerics, runRegion }) {
    let carried = initial;
    for (let turn = 0; turn < numerics.reals(count)(0); turn++) carried = runRegion(op.regions[0], carried);
    return carried;
  },
  control: { decidedBy: (op) => [op.operands[0]], divergence: 'counts further' },
  sources: (op, { position }) => [{ from: yieldedValues(op.regions[0])[position], sentence: 'Carried.' }],
});

/** Computes each element with a body of one addition, as linalg.generic does with any body. */
const mapWithBody = defineOp({
  ...GENERIC,
  name: 'tosa.mapped',
  operands: many('inputs'),
  results: many('outputs'),
  regions: [{ name: 'body' }],
  evaluate({ operands: [input, captured], numerics, result }) {
    const [read, readCaptured] = [numerics.reals(input), numerics.reals(captured)];
    const { add } = numerics.arithmetic(input.element);
    return [numerics.fillReals(result(input.shape), (index) => add(read(index), readCaptured(0)))];
  },
});

const ADDED = [renamed('tosa.cond_if', 'tosa.choose'), renamed('tosa.cast', 'tosa.convert'), countedLoop, mapWithBody];
for (const registry of [ops, withPlanOps(RELEASES['llvm-2026-07']).ops]) {
  beforeAll(() => ADDED.forEach((definition) => registry.set(definition.name, definition)));
  afterAll(() => ADDED.forEach(({ name }) => registry.delete(name)));
}

const F = 'tensor<bf16>';

/** `%x` is 256, and would be 257 without rounding. */
function start(body, parameters = '') {
  const source = `func.func @f(${parameters}) {
    %wide = arith.constant dense<257.0> : tensor<f32>
    %x = tosa.cast %wide : (tensor<f32>) -> ${F}
    %limit = arith.constant dense<256.0> : ${F}
    ${body}
    return
  }`;
  const session = new Session({
    source,
    release: 'llvm-2026-07',
    scaleReading: 'value',
    sums: 'index-order',
    functionId: null,
    seed: 0,
  });
  expect(session.report.status).toBe('returned');
  return session;
}

const precision = (session, valueId) => query(session, 'programPrecision', {}).find(({ id }) => id === valueId);
const why = (session, valueId) => query(session, 'describeElement', { valueId, element: 0, scaleId: null }).why;

test('cond_if under another name reports a flipped branch, and explains its result', () => {
  const session = start(`%above = tosa.greater %x, %limit : (${F}, ${F}) -> tensor<i1>
    %y = "tosa.choose"(%above, %limit) ({
      ^bb0(%a: ${F}): tosa.yield %x : ${F}
    }, {
      ^bb0(%b: ${F}): tosa.yield %b : ${F}
    }) : (tensor<i1>, ${F}) -> ${F}`);
  expect(precision(session, '%y').total.notComparable).toMatch(/tosa.choose takes the other branch/);
  expect(why(session, '%y')).toMatchObject({
    remark: 'The condition was false, so the else branch gave this.',
    operands: [{ name: '%b' }],
  });
  expect(why(session, '%b').remark).toBe('Passed into this branch by tosa.choose.');
});

test('an argument suits its use beyond a cast and a branch of other names', () => {
  const T = 'tensor<64xf32>';
  const session = start(
    `%w = "tosa.convert"(%arg) : (tensor<64xf16>) -> ${T}
    %y = "tosa.choose"(%c, %w) ({
      ^bb0(%a: ${T}): %l = tosa.log %a : (${T}) -> ${T}
      tosa.yield %l : ${T}
    }, {
      ^bb0(%b: ${T}): tosa.yield %b : ${T}
    }) : (tensor<i1>, ${T}) -> ${T}`,
    '%arg: tensor<64xf16>, %c: tensor<i1>',
  );
  expect(session.value('%arg').tensor.codes.every((code) => code < 0x8000)).toBe(true);
});

test('a new loop says what decides it and what it carries', () => {
  const loop = (count) =>
    start(`%two = arith.constant dense<2.0> : ${F}
    %gap = tosa.sub %x, %limit : (${F}, ${F}) -> ${F}
    %y = "tosa.counted"(${count}, %x) ({
      ^bb0(%a: ${F}): %next = tosa.add %a, %x : (${F}, ${F}) -> ${F}
      tosa.yield %next : ${F}
    }) : (${F}, ${F}) -> ${F}`);
  expect(precision(loop('%two'), '%y').total.largestError).toBe(3);
  expect(why(loop('%two'), '%y').operands).toMatchObject([{ name: '%next' }]);
  expect(precision(loop('%gap'), '%y').total.notComparable).toMatch(/counts further/);
});

test('an op that computes with a body inherits from what the body captures, and is traced', () => {
  const session = start(`%y = "tosa.mapped"(%limit) ({
      ^bb0(%a: ${F}): %sum = tosa.add %a, %x : (${F}, ${F}) -> ${F}
      tosa.yield %sum : ${F}
    }) : (${F}) -> ${F}`);
  const { own, inherited } = precision(session, '%y');
  expect([own.largestError, inherited.largestError]).toEqual([0, 1]);
  expect(why(session, '%y')).toMatchObject({
    operands: [{ valueId: '%limit' }, { valueId: '%x' }],
    steps: [{ operation: { operator: 'add', a: 256, b: 256 } }],
  });
});
