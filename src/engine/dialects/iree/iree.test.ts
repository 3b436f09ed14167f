import { expect, test } from 'vitest';
import { DEFAULT_RUN_SETTINGS, Session, ValueStore, check, inspect, run } from '../../api';
import { valuesOf } from '../../api/testing';

const main = (body) => `util.func public @main() {\n${body}\n  util.return\n}`;
const constant = (data, type = 'tensor<2xf32>') => `%x = util.unfoldable_constant dense<${data}> : ${type}\n`;
const expecting = (op, data, rest = '') => `check.${op}(%x, dense<${data}> : tensor<2xf32>${rest}) : tensor<2xf32>`;
const request = (source) => ({ ...DEFAULT_RUN_SETTINGS, source, functionId: null });
const summary = ({ verdict, message }) => [verdict, message];

/** The page and the command line must agree. */
function judged(source) {
  const { runs, problems } = run(source, { functionName: 'main' });
  const found = runs[0].expectations.map(summary);
  expect(new Session(request(source)).report.expectations.map(summary)).toEqual(found);
  expect(problems.map(({ message }) => ['unmet', message])).toEqual(found.filter(([verdict]) => verdict === 'unmet'));
  return found;
}

test.each([
  ['[1.0, 2.0]', expecting('expect_eq_const', '[1.0, 2.0]'), 'is met'],
  ['[1.0, 0.0]', expecting('expect_eq_const', '[1.0, -0.0]'), 'is not met: 0 is not -0 at [1] (1 of 2 elements)'],
  ['0x7FC00000', expecting('expect_eq_const', '0x7FC00001'), '0x7fc00000 is not 0x7fc00001'],
  ['[1.0, 2.0]', expecting('expect_almost_eq_const', '[1.00009, 2.0]'), 'is met'],
  ['[1.0, 2.0]', expecting('expect_almost_eq_const', '[1.00011, 2.0]'), 'is not met'],
  ['[1.0, 2.0]', expecting('expect_almost_eq_const', '[1.5, 2.5]', ', atol 0.5'), 'is met'],
  ['[1.0, 2.0]', expecting('expect_almost_eq_const', '[2.0, 4.0]', ', atol 0.0, rtol 0.5'), 'is met'],
  ['[2.0, 4.0]', expecting('expect_almost_eq_const', '[1.0, 2.0]', ', atol 0.0, rtol 0.5'), '(2 of 2 elements)'],
  ['[0x7FC00000, 0x7F800000]', expecting('expect_almost_eq_const', '[0xFFC00001, 0x7F800000]'), 'is met'],
  ['1.0', expecting('expect_almost_eq_const', '0x7F800000', ', rtol 1.0'), 'is not met'],
  ['1.0', '%y = util.optimization_barrier %x : tensor<2xf32>\ncheck.expect_eq(%x, %y) : tensor<2xf32>', 'is met'],
  ['1.0', '%y = arith.negf %x : tensor<2xf32>\ncheck.expect_almost_eq(%x, %y) : tensor<2xf32>', '1 is not close to -1'],
  ['1.0', '%n = util.unfoldable_constant 2 : i32\ncheck.expect_true(%n) : i32', 'is met'],
  ['1.0', '%n = util.unfoldable_constant 2 : i32\ncheck.expect_false(%n) : i32', '2 is not false'],
  [
    '[1.0, 0.5]',
    '%n = arith.fptosi %x : tensor<2xf32> to tensor<2xi8>\ncheck.expect_all_true(%n) : tensor<2xi8>',
    'at [1]',
  ],
])('of %s, %s says: %s', (data, ops, words) => {
  expect(judged(main(constant(data) + ops))[0][1].toLowerCase()).toContain(words);
});

test('a failure in any turn of a loop counts, within a callee too, and the run goes on', () => {
  const source = `${main(`%0 = index.constant 0 %1 = index.constant 1 %3 = index.constant 3
    scf.for %i = %0 to %3 step %1 {
      %n = arith.index_cast %i : index to i32
      func.call @need(%n) : (i32) -> ()
    }
    ${constant('1.0')}${expecting('expect_eq_const', '1.0')}`)}
    func.func @need(%n: i32) { check.expect_true(%n) : i32 return }`;
  expect(judged(source).map(([verdict]) => verdict)).toEqual(['unmet', 'met']);
});

test('what rests on a hole is not judged', () => {
  const found = judged(main(`%x = acme.make : tensor<2xf32>\n${expecting('expect_eq_const', '1.0')}`));
  expect(found).toEqual([['not-judged', expect.stringContaining('rests on a hole (%x)')]]);
});

test('a step that an earlier run computed is reported on its new line', () => {
  const store = new ValueStore();
  const source = main(constant('1.0') + expecting('expect_eq_const', '2.0'));
  const lineIn = (text) => {
    const job = Session.start(request(text), new Map(), store);
    for (;;) {
      const { done, value } = job.next();
      if (done) return value.report.expectations.map(({ verdict, range }) => [verdict, range.start.line]);
    }
  };
  expect([lineIn(source), lineIn(`\n\n${source}`)]).toEqual([[['unmet', 3]], [['unmet', 5]]]);
});

test('the page reads these ops, and check does not pass them', () => {
  const source = main(constant('1.0'));
  expect(inspect({ source, release: 'llvm-22', target: { kind: 'none' } })).toMatchObject({
    problems: [],
    unjudged: ['util.func', 'util.unfoldable_constant', 'util.return'],
  });
  expect(check(source).problems).not.toEqual([]);
});

test('a bitcast packs the first element into the lowest bits', () => {
  const source = `func.func @f() -> (tensor<?xf4E2M1FN>, tensor<1x1xi16>) {
    %four = arith.constant 4 : index
    %x = flow.tensor.dynamic_constant dense<[0x21, 0x7F]> : tensor<2xi8> -> tensor<2xi8>
    %fp4 = flow.tensor.bitcast %x : tensor<2xi8> -> tensor<?xf4E2M1FN>{%four}
    %tied = flow.tensor.tie_shape %fp4 : tensor<?xf4E2M1FN>{%four}
    %word = flow.tensor.bitcast %tied : tensor<?xf4E2M1FN>{%four} -> tensor<1xi16>
    %square = flow.tensor.reshape %word : tensor<1xi16> -> tensor<1x1xi16>
    return %fp4, %square : tensor<?xf4E2M1FN>, tensor<1x1xi16>
  }`;
  expect(valuesOf(source)).toEqual(['0.5 1 -6 6', String(0x7f21)]);
  expect(() => valuesOf(source.replace('constant 4', 'constant 5'))).toThrow('has 16 bits, but the result has 20');
});
