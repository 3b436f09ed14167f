import { describe, expect, test } from 'vitest';
import { DEFAULT_RUN_SETTINGS, Session, headlineOfGemm, query } from '../../api';
import { SUM_MODEL_IDS, diagnoseGemm, diff, run } from '../../api/library';
import { valuesOf } from '../../api/testing';
import { SATURATING, createRandom, createRounder, findFormat, randomNormal } from '../../formats';

const tensorOf = (shape, values) => ({ shape, format: 'f32', bytes: new Uint8Array(Float32Array.from(values).buffer) });

function drawn(shape, element, seed) {
  const [random, round] = [createRandom(seed), createRounder(findFormat(element), SATURATING)];
  return tensorOf(
    shape,
    Array.from({ length: shape.reduce((a, b) => a * b) }, () => round(randomNormal(random))),
  );
}

const matmul = (rows, terms, element, total = 'f32') => {
  const [a, b, c] = [`${rows}x${terms}x${element}`, `${terms}x${rows}x${element}`, `${rows}x${rows}x${total}`].map(
    (type) => `tensor<${type}>`,
  );
  return `func.func @f(%a: ${a}, %b: ${b}, %c: ${c}) -> ${c} {
    %d = linalg.matmul ins(%a, %b : ${a}, ${b}) outs(%c : ${c}) -> ${c}
    return %d : ${c}
  }`;
};

function gemm(sums, { rows = 6, terms = 256, element = 'f8E4M3FN', total = 'f32' } = {}) {
  const data = {
    a: drawn([rows, terms], element, 1),
    b: drawn([terms, rows], element, 2),
    c: drawn([rows, rows], total, 3),
  };
  const [values] = valuesOf(matmul(rows, terms, element, total), { sums, inputs: new Map(Object.entries(data)) });
  return { ...data, output: tensorOf([rows, rows], values.split(' ').map(Number)) };
}

describe('a sum model', () => {
  const dot = (a, sums) => {
    const inputs = new Map([
      ['a', tensorOf([1, a.length], a)],
      [
        'b',
        tensorOf(
          [a.length, 1],
          a.map(() => 1),
        ),
      ],
      ['c', tensorOf([1, 1], [0])],
    ]);
    return Number(valuesOf(matmul(1, a.length, 'bf16'), { sums, inputs })[0]);
  };
  const SMALL = 2 ** -24;

  test.each([
    ['index-order', 1],
    ['pairwise', 1 + 2 * SMALL],
    ['exact', 1 + 4 * SMALL],
    ['h100', 1 + 2 * SMALL],
    ['custom,group=4,bits=23', 1],
    ['custom,group=4,bits=24,round=up', 1 + 4 * SMALL],
    ['index-order,split=2', 1 + 2 * SMALL],
  ])('%s adds three half ULPs to 1 as %d', (sums, total) => {
    expect(dot([1, SMALL, SMALL, SMALL], sums)).toBe(total);
  });

  test('says what it did where the chip has no instruction, and a wrong one is refused', () => {
    expect(run(matmul(1, 4, 'f8E4M3FN'), { sums: 'a100' }).runs[0].caveats).toEqual([
      expect.stringContaining('widened to f16'),
    ]);
    expect(() => run(matmul(1, 4, 'f16'), { sums: 'h100,bits=3' })).toThrow('h100 has no option "bits"');
  });

  test.each(SUM_MODEL_IDS)('%s gives TOSA, linalg and vector the same bits', (sums) => {
    const [a, b, c] = ['2x40xf16', '40x2xf16', '2x2xf32'];
    const maps = ['i, k', 'k, j', 'i, j'].map((axes) => `affine_map<(i, j, k) -> (${axes})>`).join();
    const asVectors = `func.func @f(%a: vector<${a}>, %b: vector<${b}>) -> vector<${c}> {
      %c = arith.constant dense<0.0> : vector<${c}>
      %d = vector.contract {indexing_maps = [${maps}], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<${a}>, vector<${b}> into vector<${c}>
      return %d : vector<${c}> }`;
    const asTosa = `func.func @f(%a: tensor<1x${a}>, %b: tensor<1x${b}>) -> tensor<1x${c}> {
      %z = arith.constant dense<0.0> : tensor<1xf16>
      %d = tosa.matmul %a, %b, %z, %z : (tensor<1x${a}>, tensor<1x${b}>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x${c}>
      return %d : tensor<1x${c}> }`;
    const inputs = new Map([
      ['a', drawn([2, 40], 'f16', 1)],
      ['b', drawn([40, 2], 'f16', 2)],
    ]);
    const inLinalg = valuesOf(matmul(2, 40, 'f16'), {
      sums,
      inputs: new Map([...inputs, ['c', tensorOf([2, 2], [0, 0, 0, 0])]]),
    });
    expect([asVectors, asTosa].map((source) => valuesOf(source, { sums, inputs }))).toEqual([inLinalg, inLinalg]);
  });

  test('is a setting that Diff compares', () => {
    expect(diff(matmul(1, 32, 'f8E4M3FN'), undefined, { after: { sums: 'h100' } }).lines).toMatchObject([
      { verdict: 'differs' },
    ]);
  });
});

test("the panels' sums are those of the runs", () => {
  const under = (sums) =>
    new Session({ ...DEFAULT_RUN_SETTINGS, source: matmul(2, 96, 'f8E4M3FN'), functionId: null, sums });
  const [session, place] = [under('h100'), { valueId: '%d', element: 3 }];
  const totalIn = (other) => Number(query(other, 'preview', { valueId: '%d', length: 4 }).values[3]);
  for (const { sums, total } of query(session, 'sumOnEveryChip', place).rows)
    expect(Math.fround(totalIn(under(sums))), sums).toBe(total);
  const last = query(session, 'sumAddition', { ...place, place: 2 });
  expect([last.addends.length, last.result]).toEqual([33, Math.fround(totalIn(session))]);
  const { lengths, curves } = query(session, 'sumCurves', { source: '%d', models: ['h100', 'b200'] });
  expect(lengths.at(-1)).toBe(96);
  expect(curves[0].errors.at(-1)).toBeGreaterThan(100 * curves[1].errors.at(-1));
  expect(query(session, 'sumOnEveryChip', { valueId: '%a', element: 0 })).toBeNull();
});

describe('the diagnosis of a GEMM', () => {
  test.each([
    ['h100', {}],
    ['ada,promote=64', {}],
    ['h100,split=3', {}],
    ['cdna3', { element: 'bf16' }],
    ['a100', { element: 'f16', total: 'f16' }],
    ['custom,group=8,bits=16', {}],
  ])('names %s', (sums, sizes) => {
    const found = diagnoseGemm(gemm(sums, sizes), { element: sizes.element ?? 'f8E4M3FN', result: sizes.total });
    expect(found).toMatchObject({ fitting: 1, examined: 36, tosa: { rejected: 0 } });
    expect(found.candidates[0].sums).toContain(sums);
  });

  test('says when the data cannot tell, and offers inputs that can', () => {
    const ones = (shape, value = 1) => tensorOf(shape, Array(shape[0] * shape[1]).fill(value));
    const found = diagnoseGemm({ a: ones([2, 64]), b: ones([64, 2]), output: ones([2, 2], 64) }, { element: 'f16' });
    expect(headlineOfGemm(found)).toContain('cannot tell');
    expect(found.probe.outcomes).toBeGreaterThan(2);
  });

  test('finds the element that the bound of TOSA rejects', () => {
    const data = gemm('h100');
    new Float32Array(data.output.bytes.buffer)[8] += 5;
    const found = diagnoseGemm(data, { element: 'f8E4M3FN' });
    expect(found).toMatchObject({ fitting: 0, tosa: { rejected: 1, worst: { at: [1, 2] } } });
    expect(found.candidates[0]).toMatchObject({ sums: ['h100'], matches: 35 });
  });

  test('takes block scales, and B with K last', () => {
    const [data, scale] = ['tensor<1x3x128xf8E4M3FN>', 'tensor<1x3x4xf8E8M0FNU>'];
    const source = `func.func @f(%a: ${data}, %aScales: ${scale}, %b: ${data}, %bScales: ${scale}) -> tensor<1x3x3xf32> {
      %d = tosa.matmul_t_block_scaled %a, %aScales, %b, %bScales {block_size = BLOCK_SIZE_32} : (${data}, ${scale}, ${data}, ${scale}) -> tensor<1x3x3xf32>
      return %d : tensor<1x3x3xf32> }`;
    const scales = (step) =>
      tensorOf(
        [3, 4],
        Array.from({ length: 12 }, (_, i) => 2 ** (((i * step) % 11) - 5)),
      );
    const given = {
      a: drawn([3, 128], 'f8E4M3FN', 1),
      b: drawn([3, 128], 'f8E4M3FN', 2),
      aScales: scales(3),
      bScales: scales(7),
    };
    const [values] = valuesOf(source, { sums: 'b200', inputs: new Map(Object.entries(given)) });
    const found = diagnoseGemm(
      { ...given, output: tensorOf([3, 3], values.split(' ').map(Number)) },
      { element: 'f8E4M3FN' },
    );
    expect(found.candidates.find(({ sums }) => sums.includes('b200')).matches).toBe(9);
  });

  test('names what does not fit', () => {
    const data = gemm('h100');
    expect(() => diagnoseGemm({ ...data, b: drawn([5, 6], 'f16', 1) })).toThrow('share no K');
    expect(() => diagnoseGemm({ ...data, output: drawn([6, 5], 'f32', 1) })).toThrow('6x6 elements');
    expect(() => diagnoseGemm(data, { element: 'f4E2M1FN' })).toThrow('which is no f4E2M1FN');
  });
});
