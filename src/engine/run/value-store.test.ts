import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../examples';
import { DEFAULT_RUN_SETTINGS, Session, ValueStore, contrast, query, run } from '../api';
import { finish } from './job';

const requestOf = (source, change = {}) => ({ ...DEFAULT_RUN_SETTINGS, source, functionId: null, ...change });
const start = (store, source, change, onProgress) =>
  Session.start(requestOf(source, change), new Map(), store, onProgress);
const open = (...args) => finish(start(...args));

const T = 'tensor<512xf32>';
const unary = (result, op, operand, type = T) => `${result} = tosa.${op} ${operand} : (${type}) -> ${type}`;
const chain = (ops, type = T) => `func.func @f(%v0: ${type}) -> ${type} {
  ${ops.map((op, i) => unary(`%v${i + 1}`, op, `%v${i}`, type)).join('\n')}
  return %v${ops.length} : ${type}
}`;

/** A loop, a branch, a call and a variable, on tensors that are large enough to be freed. */
const control = ({ turns = 3, initial = '0.5', callee = 'tanh', inner = 'sigmoid' } = {}) => `
tosa.variable @state = dense<${initial}> : ${T}
func.func @f(%x: ${T}) -> (${T}, ${T}) {
  ${unary('%a', 'exp', '%x')}
  %zero = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
  %end:3 = "tosa.while_loop"(%zero, %a, %x) ({ ^bb0(%i: tensor<i32>, %p: ${T}, %q: ${T}):
    %turns = "tosa.const"() {values = dense<${turns}> : tensor<i32>} : () -> tensor<i32>
    %again = tosa.greater %turns, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %again : tensor<i1>
  }, { ^bb0(%j: tensor<i32>, %carried: ${T}, %same: ${T}):
    %k = tosa.add %j, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    ${unary('%half', inner, '%carried')}
    %next = tosa.add %half, %a : (${T}, ${T}) -> ${T}
    tosa.yield %k, %next, %same : tensor<i32>, ${T}, ${T}
  }) : (tensor<i32>, ${T}, ${T}) -> (tensor<i32>, ${T}, ${T})
  %old = tosa.variable_read @state : ${T}
  %sum = tosa.add %old, %end#1 : (${T}, ${T}) -> ${T}
  tosa.variable_write @state, %sum : ${T}
  %called = call @g(%end#2) : (${T}) -> ${T}
  %new = tosa.variable_read @state : ${T}
  return %new, %called : ${T}, ${T}
}
func.func @g(%y: ${T}) -> ${T} {
  ${unary('%z', callee, '%y')}
  return %z : ${T}
}`;

/** What the panels show of each value, asked from the last to the first, which is the worst order for the store. */
const shownOf = (session) => ({
  report: session.report,
  values: session.report.values.toReversed().map(({ id: valueId }) => ({
    whole: Buffer.from(query(session, 'wholeValue', { valueId }).bytes).toString('hex'),
    why: query(session, 'describeElement', { valueId, element: 0 }),
    unrounded: query(session, 'elementPrecision', { valueId, element: 0 }),
  })),
  precision: query(session, 'programPrecision', {}),
  hints: query(session, 'lineHints', { from: 1, to: 999 }),
  blocks: query(session, 'selectedBlock', null),
});

describe('a store with no room', () => {
  const programs = EXAMPLES.map(({ id, document }) => [id, document.source]).filter(([, source]) => source !== '');

  test.each([['control flow', control()], ...programs])('shows the same of every value of %s', (_, source) => {
    const expected = shownOf(new Session(requestOf(source)));
    expect(expected.values.length).toBeGreaterThan(0);
    expect(shownOf(open(new ValueStore(0), source))).toEqual(expected);
  });

  test('holds only what is alive, and measures all values in one pass', () => {
    const store = new ValueStore(0);
    const session = open(store, chain(Array(100).fill('tanh')));
    expect(store.heldBytes).toBe(2 * 2048);
    const before = store.computations;
    expect(query(session, 'programPrecision', {})).toHaveLength(101);
    expect(store.computations - before).toBeLessThanOrEqual(201);
    expect(store.heldBytes).toBeLessThanOrEqual(6 * 2048);
  });

  test('compares two runs', () => {
    const sources = { pinned: chain(['exp', 'abs', 'log']), now: chain(['exp', 'sin', 'log']) };
    const compare = (store) =>
      contrast({ pinned: open(store, sources.pinned), now: open(store, sources.now) }, 'wholeRuns', {});
    expect(compare(new ValueStore(0))).toEqual(compare(new ValueStore()));
  });
});

describe('an edit', () => {
  function computedBy(before, after, change) {
    const store = new ValueStore();
    open(store, before);
    const earlier = store.computations;
    const session = open(store, after, change);
    const count = store.computations - earlier;
    expect(shownOf(session)).toEqual(shownOf(new Session(requestOf(after, change))));
    return count;
  }
  const ops = ['exp', 'tanh', 'sin', 'abs'];

  test.each([
    ['of a comment, the names and the lines', `// note\n\n${chain(ops).replaceAll('%v2', '%other')}`, 0],
    ['of the last op', chain(ops.with(3, 'cos')), 1],
    ['of the second op', chain(ops.with(1, 'cos')), 3],
  ])('%s reruns only what depends on it', (_, source, count) => expect(computedBy(chain(ops), source)).toBe(count));

  test.each([
    ['a called function', { callee: 'sin' }, 1],
    ["a variable's initial value", { initial: '0.25' }, 4],
    ['the body of a loop', { inner: 'cos' }, 5],
  ])('of %s is not missed', (_, change, count) => expect(computedBy(control(), control(change))).toBe(count));

  test.each([{ seed: 1 }, { release: 'llvm-22' }])('of a setting is not missed: %o', (change) => {
    expect(computedBy(chain(ops), chain(ops), change)).toBeGreaterThanOrEqual(4);
  });

  test('never reuses a value of another constant, type or attribute', () => {
    const program = ([literal, type, low, mode]) => `func.func @f() -> tensor<2xf32> {
      %c = "tosa.const"() {values = dense<${literal}> : tensor<2x${type}>} : () -> tensor<2x${type}>
      %w = tosa.cast %c : (tensor<2x${type}>) -> tensor<2xf32>
      %r = tosa.clamp %w {min_val = ${low} : f32, max_val = 9.0 : f32, nan_mode = ${mode}} : (tensor<2xf32>) -> tensor<2xf32>
      return %r : tensor<2xf32>
    }`;
    const variant = fc.tuple(
      fc.constantFrom('0.0', '-0.0', '0.1', '0.10001', '[0.1, -2.0]', '[-2.0, 0.1]', '0x7FFF'),
      fc.constantFrom('f16', 'bf16'),
      fc.constantFrom('0.0', '-0.0', '-1.0'),
      fc.constantFrom('PROPAGATE', 'IGNORE'),
    );
    fc.assert(
      fc.property(variant, variant, (a, b) => void computedBy(program(a), program(b))),
      { seed: 1, numRuns: 60 },
    );
  });

  test('moves a refusal to its new line', () => {
    const source = `func.func @f(%x: ${T}) -> tensor<512xi32> {
      ${unary('%e', 'exp', '%x')}
      %bits = arith.bitcast %e : ${T} to tensor<512xi32>
      return %bits : tensor<512xi32>
    }`;
    const store = new ValueStore();
    const refusalIn = (text) => query(open(store, text), 'programPrecision', {}).at(-1).total.notComparable;
    expect([source, `\n\n${source}`].map(refusalIn)).toEqual(
      [3, 5].map((line) => expect.stringContaining(`line ${line}`)),
    );
  });

  test('keeps the steps of a run that it cancelled, and forgets those that no run has', () => {
    const store = new ValueStore();
    const source = chain(Array(10).fill('tanh'));
    const job = start(store, source);
    for (let pause = 0; pause < 7; pause++) job.next();
    job.return();
    const session = open(store, source);
    // The argument is drawn once and recorded once.
    expect(store.computations).toBe(12);
    session.close();
    open(store, chain(['exp']));
    expect(store.heldBytes).toBe(2048);
  });
});

describe('the limit on memory', () => {
  const BIG = 'tensor<67108864xf64>';

  test('counts only what is alive', () => {
    const type = 'tensor<16777216xi64>';
    const splats = Array.from({ length: 10 }, (_, i) => `%c${i} = arith.constant dense<${i}> : ${type}`);
    const source = `func.func @f() {\n${splats.join('\n')}\nreturn\n}`;
    expect(run(source).problems).toEqual([]);
    expect(open(new ValueStore(0), source).report.status).toBe('returned');
  });

  test('refuses a run before it starts, and says what it needs', () => {
    const source = `func.func @f(%x: ${BIG}) -> ${BIG} {
      %a = arith.negf %x : ${BIG}
      %b = arith.addf %a, %x : ${BIG}
      return %b : ${BIG}
    }`;
    const store = new ValueStore();
    const { failure } = open(store, source).report;
    expect(failure).toMatchObject({ message: expect.stringContaining('needs 1.5 GiB'), range: { start: { line: 3 } } });
    expect(store.computations).toBe(0);
    expect(run(source).runs[0].error).toBe(failure.message);
  });
});

test('progress rises to the last op, and is open for a loop', () => {
  const sharesOf = (source) => {
    const shares = [];
    open(new ValueStore(), source, {}, (share) => shares.push(share));
    return [...new Set(shares)];
  };
  expect(sharesOf(chain(['exp', 'tanh', 'sin', 'abs']))).toEqual(expect.arrayContaining([0, 0.25, 0.5, 0.75]));
  expect(sharesOf(control())).toEqual([undefined]);
});
