import { describe, expect, it } from 'vitest';
import { EXAMPLES } from '../../../examples';
import { createDocument } from '../../../state/document';
import { Session, inspect, query } from '../../api';
import { decode, findFormat, toNumber } from '../../formats';
import { RELEASE_IDS, inputsOf, sampleProgram } from '../../opdef';
import { RELEASES } from '../../releases';
import { supportRows } from '../../target';
import { StoredNumerics } from '../../tensor';

const start = (source, more = {}) => new Session({ ...createDocument({ source }), functionId: null, ...more });
const describeIn = (session, valueId, element = 0) =>
  query(session, 'describeElement', { valueId, element, scaleId: null });
const why = (source, valueId, element = 0, more = {}) => describeIn(start(source, more), valueId, element).why;
const main = (body, parameters = '') => `func.func @main(${parameters}) {\n${body}\nreturn\n}`;
const constant = (name, data, type) => `${name} = "tosa.const"() <{values = dense<${data}> : ${type}}> : () -> ${type}`;
const reads = ({ operands }) => operands.map(({ name, listed }) => `${name} ${listed.map(({ index }) => index)}`);
const rules = ({ steps }) => steps.map((step) => `${step.formatName} ${step.rule ?? 'sum'}`);

function someIndices(count) {
  return [...new Set([0, (count >> 1) + 1, count - 1])].filter((index) => index >= 0 && index < count);
}

/** The op's result when every operand element that the explanation does not name is replaced. */
function withOthersChanged(session, { value, evaluation }, { operands: named }) {
  const definition = session.release.ops.get(evaluation.op.name);
  const inputs = inputsOf(evaluation.op, definition);
  const operands = evaluation.operands.map((tensor, position) => {
    const uses = named.filter(({ name }) => name === inputs[position].name);
    if (uses.some(({ count, listed }) => count > listed.length)) return tensor;
    const kept = new Set(uses.flatMap(({ listed }) => listed.map(({ index }) => index)));
    const one = typeof tensor.codes[0] === 'bigint' ? 1n : 1;
    return { ...tensor, codes: tensor.codes.map((code, index) => (kept.has(index) ? code : code ^ one)) };
  });
  const numerics = new StoredNumerics();
  return definition.evaluate({ ...evaluation, numerics, operands, operand: (position) => operands[position] })[
    value.position
  ];
}

function expectFaithful(session, label) {
  let traced = 0;
  for (const computed of session.values) {
    const { id, tensor } = computed;
    for (const element of someIndices(tensor.codes.length)) {
      const { why, code, formatName } = describeIn(session, id, element);
      if (why.derivation.kind === 'forwarded') continue;
      traced++;
      const [format, where] = [findFormat(formatName), `${id}[${element}] of ${label}`];
      if (Number.isNaN(decode(format, code))) expect(decode(format, why.tracedCode), where).toBeNaN();
      else expect(why.tracedCode, where).toBe(code);
      // A block's scale also depends on its other elements.
      if (tensor.scales || why.derivation.block) continue;
      expect(withOthersChanged(session, computed, why).codes[element], where).toBe(tensor.codes[element]);
    }
  }
  return traced;
}

describe('the trace gives the stored bits, from the operands that it names', () => {
  it.each(RELEASE_IDS)(
    'for every op of %s, and in the latest for every supported type',
    (id) => {
      const release = RELEASES[id];
      const rows = id === RELEASE_IDS.at(-1) ? supportRows(release) : [];
      let traced = 0;
      for (const definition of release.ops.values()) {
        for (const types of [[], ...rows.filter(({ op }) => op === definition.name).map((row) => row.types)]) {
          const source = sampleProgram(definition, types);
          if (source) traced += expectFaithful(start(source, { release: id }), source);
        }
      }
      expect(traced).toBeGreaterThan(300);
    },
    60_000,
  );

  it.each(EXAMPLES.filter(({ document }) => document.source !== ''))(
    'for the example $id',
    ({ id, document: seed }) => {
      const document = createDocument(seed);
      const { functions } = inspect({ ...document, target: { kind: 'none' } });
      const traced = functions.map((func) => expectFaithful(new Session({ ...document, functionId: func.id }), id));
      expect(Math.max(...traced)).toBeGreaterThan(0);
    },
  );
});

describe('rounding', () => {
  it.each([
    ['17.0', 'f8E4M3FN', 'tie-to-even'],
    ['17.5', 'f8E4M3FN', 'nearest'],
    ['500.0', 'f8E4M3FN', 'overflow-to-nan'],
    ['70000.0', 'f16', 'overflow-to-infinity'],
    ['9.0', 'f4E2M1FN', 'saturated'],
    ['0.125', 'f4E2M1FN', 'underflow-to-zero'],
  ])('%s into %s is %s', (literal, type, rule) => {
    const source = main(`%x = arith.constant ${literal} : f32\n%y = arith.truncf %x : f32 to ${type}`);
    expect(why(source, '%y').steps).toMatchObject([{ exact: Number(literal), rule }]);
  });

  it('shows how a decimal was stored', () => {
    const source = main(constant('%c', '[0.3, 0.5]', 'tensor<2xf8E4M3FN>'));
    expect([why(source, '%c').steps, why(source, '%c', 1).steps]).toMatchObject([
      [{ exact: { numerator: 3n, denominator: 10n }, rule: 'nearest' }],
      [],
    ]);
  });

  it('shows both roundings of scaling_truncf, and the scale as read', () => {
    const source = main(`%x = arith.constant 5.0 : f32\n%s = arith.constant 3.0 : f32
      %y = arith.scaling_truncf %x, %s : f32, f32 to f4E2M1FN`);
    expect(rules(why(source, '%y'))).toEqual(['f32 nearest', 'f4E2M1FN nearest']);
    const { steps, remark } = why(source, '%y', 0, { scaleReading: 'exponent' });
    expect(steps).toMatchObject([{ operation: { a: 5, b: 2 }, rule: 'exact' }, { rule: 'tie-to-even' }]);
    expect(remark).toContain('the scale 3 acts as 2');
  });
});

describe('sums', () => {
  const sumOf = (data, length, type) => {
    const source = main(`${constant('%x', data, `tensor<${length}x${type}>`)}
      %y = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<${length}x${type}>) -> tensor<1x${type}>`);
    return why(source, '%y');
  };

  it('finds where an f16 sum of ones sticks, and sends few points', () => {
    const { steps, operands } = sumOf('1.0', 4096, 'f16');
    expect(steps).toMatchObject([
      { total: 2048, absorbed: 2048, stuck: { term: 2049, step: { rule: 'tie-to-even' } } },
    ]);
    expect(steps[0].points.at(-1)).toMatchObject({ terms: 4096, sum: 2048, exact: 4096 });
    expect(steps[0].points.length).toBeLessThan(300);
    expect(operands).toMatchObject([{ count: 4096, notable: [{ note: 'all' }] }]);
  });

  it('names the largest products as pairs, wherever they stand', () => {
    const list = (others) => Array.from({ length: 512 }, (_, k) => others[k] ?? '0.5');
    const [a, b] = [list({ 300: '40.0', 301: '-40.0', 7: '2.0' }), list({ 300: '3.0', 301: '2.0' })];
    const { steps, operands } = why(
      main(`${constant('%a', `[[[${a.join()}]]]`, 'tensor<1x1x512xf32>')}
      ${constant('%b', `[[[${b.join('], [')}]]]`, 'tensor<1x512x1xf32>')}\n${constant('%z', '0.0', 'tensor<1xf32>')}
      %y = tosa.matmul %a, %b, %z, %z : (tensor<1x1x512xf32>, tensor<1x512x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>`),
      '%y',
    );
    const print = ({ number, value, reads: pair }) =>
      `${number}: ${pair.map(({ operand, element }) => `${operands[operand].name}[${element.index}]`).join(' x ')} = ${value}`;
    const [{ largest, points }] = steps;
    expect(largest.slice(0, 3).map(print)).toEqual([
      '301: %a[300] x %b[300] = 120',
      '302: %a[301] x %b[301] = -80',
      '8: %a[7] x %b[7] = 1',
    ]);
    expect(points.find(({ terms }) => terms === 301).term).toEqual(largest[0]);
    expect(print(points.at(-1).term)).toBe('511: %a[510] x %b[510] = 0.25');
    expect(sumOf('1.0', 8, 'f32').steps[0].largest).toEqual([]);
  });

  it('keeps the exact sum where f64 would not', () => {
    const [sum] = sumOf('[1.0e30, 1.0, 1.0e-30, -1.0e30, -1.0]', 5, 'f32').steps;
    expect([sum.total, toNumber(sum.exact)]).toEqual([-1, Math.fround(1e-30)]);
  });

  it('finds the term that overflows', () => {
    const [sum] = sumOf('[60000.0, 60000.0, -60000.0]', 3, 'f16').steps;
    expect([sum.notFinite.term, sum.stuck, toNumber(sum.exact)]).toEqual([2, undefined, 60000]);
  });

  it('refuses a sum past the limit', () => {
    expect(sumOf('1', 2 ** 20 + 1, 'i32').derivation.kind).toBe('too-long');
  }, 30_000);
});

describe('operands', () => {
  it("names a matrix product's row and column", () => {
    const source = main(
      `${constant('%z', '0.0', 'tensor<1xf32>')}
      %y = tosa.matmul %a, %b, %z, %z : (tensor<1x2x3xf32>, tensor<1x3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>`,
      '%a: tensor<1x2x3xf32>, %b: tensor<1x3x2xf32>',
    );
    expect(reads(why(source, '%y', 2))).toEqual(['%a 3,4,5', '%b 0,2,4', '%z 0', '%z 0']);
  });

  it('names the one index that scattered a row', () => {
    const source = main(
      `${constant('%i', '[[2, 0]]', 'tensor<1x2xi32>')}
      %y = tosa.scatter %v, %i, %x : (tensor<1x3x1xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x3x1xf32>`,
      '%v: tensor<1x3x1xf32>, %x: tensor<1x2x1xf32>',
    );
    expect(reads(why(source, '%y', 0))).toEqual(['%i 1', '%x 1']);
    expect(reads(why(source, '%y', 1))).toEqual(['%v 1', '%i 0,1']);
  });

  it('follows a branch and a loop', () => {
    const source = main(`${constant('%one', '1', 'tensor<i32>')}\n${constant('%end', '3', 'tensor<i32>')}
      %n = "tosa.while_loop"(%one) ({
      ^bb0(%i: tensor<i32>):
        %go = tosa.greater %end, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
        tosa.yield %go : tensor<i1>
      }, {
      ^bb0(%j: tensor<i32>):
        %next = tosa.add %j, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
        tosa.yield %next : tensor<i32>
      }) : (tensor<i32>) -> tensor<i32>
      ${constant('%no', 'false', 'tensor<i1>')}
      %r = "tosa.cond_if"(%no) ({ tosa.yield %one : tensor<i32> }, { tosa.yield %n : tensor<i32> }) : (tensor<i1>) -> tensor<i32>`);
    expect(['%r', '%n', '%next', '%j'].map((id) => reads(why(source, id)))).toEqual([
      ['%n 0'],
      ['%next 0'],
      ['%j 0', '%one 0'],
      [],
    ]);
    expect(why(source, '%r').remark).toContain('else branch');
    expect(why(source, '%go').remark).toBe('3 equals 3, so the comparison is false.');
  });
});

describe('integers', () => {
  it('says what wrapped, and how an unsigned comparison reads', () => {
    const source = main(`%x = arith.constant 100 : i8\n%y = arith.addi %x, %x : i8\n%c = arith.cmpi ugt, %y, %x : i8`);
    expect(why(source, '%y').derivation).toEqual({ kind: 'integer', unwrapped: 200n });
    expect(why(source, '%c').remark).toBe('Read as unsigned, 200 is above 100, so the comparison is true.');
  });

  it('works a rescale through', () => {
    const source =
      main(`${constant('%x', '[5, 1000]', 'tensor<2xi32>')}\n${constant('%m', '1073741824', 'tensor<1xi32>')}
      ${constant('%s', '31', 'tensor<1xi8>')}\n${constant('%a', '0', 'tensor<1xi32>')}\n${constant('%b', '-1', 'tensor<1xi8>')}
      %y = tosa.rescale %x, %m, %s, %a, %b {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
        : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>`);
    expect(why(source, '%y').remark).toMatch(/is 1\.5\. Rounded .* that is 2\.$/);
    expect(why(source, '%y', 1).remark).toMatch(/is 499\. Clamped to i8, that is 127\.$/);
  });
});
