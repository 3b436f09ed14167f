// The kernels here are written on the exact core, apart from the ones under test.
import { describe, expect, test } from 'vitest';
import { parseNumbers, tensorOf } from '../../../data';
import {
  BF16,
  E2M1,
  E4M3FN,
  E5M2,
  E8M0,
  F16,
  F32,
  MXINT8,
  SCALE_RULES,
  appliedScale,
  createRandom,
  createScaleChooser,
  findFormat,
  integerFormat,
  randomNormal,
  roundExact,
} from '../../../formats';
import { sampleOf } from '../../../tensor/quantize';
import { diagnose } from '..';
import { allConventions, questionsFor } from './conventions';
import { probeFor } from './probe';
import { probeRun } from './simulation';

const f32 = (values) => tensorOf([values.length], F32, new Uint32Array(Float32Array.from(values).buffer));
const bytes = (codes) => tensorOf([codes.length], integerFormat(8, false), Uint8Array.from(codes));
const run = (kind, element, inputs, output, scales?) =>
  diagnose({ kind, element, axis: -1, inputs: sampleOf(f32(inputs)), output, scales });
const round = (format, x, mode = 'to_nearest_even', saturate = true) => roundExact(format, x, { mode, saturate });
const codeOf = (...args) => Number(round(...args).code);
const blocksOf = (values, size) =>
  Array.from({ length: values.length / size }, (_, b) => values.slice(b * size, (b + 1) * size));
const largestOf = (values) => Math.max(...values.map(Math.abs));

function normal(count, seed = 1) {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => Math.fround(randomNormal(random)));
}

/** Ties, values just past ties, overflows and subnormals of E4M3, after ordinary values. */
const EDGES = [...normal(56), 1.0625, 1.1875, 1.0626, 1.064, 1000, 0.005, 0.0155, -1e-5, -1.0625];

function expectFinding({ fits, findings }, title, answer) {
  expect(fits).toBe(true);
  expect(findings.find((finding) => finding.title === title).answers).toEqual([answer]);
}

describe('a plain cast', () => {
  const flushed = (x) => (x < 0 ? 0x80 : 0);
  test.each([
    ['Rounding', 'ties to even', (x) => codeOf(E4M3FN, x)],
    ['Rounding', 'ties away from zero', (x) => codeOf(E4M3FN, x, 'to_nearest_away')],
    ['Rounding', 'toward zero', (x) => codeOf(E4M3FN, x, 'toward_zero')],
    ['Rounding', 'upward', (x) => codeOf(E4M3FN, x, 'upward')],
    ['Rounding', 'downward', (x) => codeOf(E4M3FN, x, 'downward')],
    ['Saturation', 'saturating', (x) => codeOf(E4M3FN, x)],
    ['Saturation', 'not saturating', (x) => codeOf(E4M3FN, x, 'to_nearest_even', false)],
    ['Double rounding', 'through f16', (x) => codeOf(E4M3FN, round(F16, x).value)],
    ['Double rounding', 'through bf16', (x) => codeOf(E4M3FN, round(BF16, x).value)],
    ['Subnormals', 'flushed before rounding', (x) => (Math.abs(x) < 2 ** -6 ? flushed(x) : codeOf(E4M3FN, x))],
    ['Subnormals', 'flushed after rounding', (x) => (codeOf(E4M3FN, x) & 0x78 ? codeOf(E4M3FN, x) : flushed(x))],
    ['Negative zero', '-0 becomes +0', (x) => (codeOf(E4M3FN, x) === 0x80 ? 0 : codeOf(E4M3FN, x))],
    ['FN or FNUZ', 'f8E4M3FNUZ', (x) => codeOf(findFormat('f8E4M3FNUZ'), x)],
  ])('%s: %s', (title, answer, kernel) => {
    const inputs = EDGES.map(Math.fround);
    expectFinding(run('cast', E4M3FN, inputs, bytes(inputs.map((x) => kernel(x)))), title, answer);
  });

  test.each([
    ['low nibble first', 0, 4],
    ['high nibble first', 4, 0],
  ])('%s', (answer, even, odd) => {
    const inputs = normal(64);
    const packed = blocksOf(inputs, 2).map(([a, b]) => (codeOf(E2M1, a) << even) | (codeOf(E2M1, b) << odd));
    expectFinding(run('cast', E2M1, inputs, bytes(packed)), 'Nibble order', answer);
  });

  test.each([
    ['ties away from zero', [127, 128, 129, 130, 127, 128]],
    ['ties to the even byte', [126, 128, 128, 130, 127, 128]],
    ['ties toward zero', [126, 127, 128, 129, 127, 128]],
  ])('E8M0 with %s', (answer, codes) => {
    const diagnosis = run('cast', E8M0, [0.75, 1.5, 3, 6, 1.4, 1.6], bytes(codes));
    expectFinding(diagnosis, 'Rounding', answer);
    expect(diagnosis.candidates[0].differences).toEqual(answer === 'ties away from zero' ? [] : [answer]);
  });

  test('one telling value among many is found', () => {
    const inputs = normal(20_000).with(12_345, 1.0625);
    const output = bytes(inputs.map((x) => codeOf(E4M3FN, x, 'to_nearest_away')));
    const diagnosis = run('cast', E4M3FN, inputs, output);
    expectFinding(diagnosis, 'Rounding', 'ties away from zero');
    expect(diagnosis.candidates.find(({ differences }) => differences.join() === 'ties to even')).toMatchObject({
      elements: 19_999,
      firstMismatch: { coordinates: [12_345], expected: { code: '0x38' }, found: { code: '0x39', value: 1.125 } },
    });
  });

  test('what the data cannot tell is left open', () => {
    const { findings } = run('cast', E4M3FN, [1.1], bytes([0x39]));
    expect(findings.find(({ title }) => title === 'Saturation').answers).toHaveLength(2);
  });

  test('values are read as nearly as they were printed', () => {
    const { tensor } = parseNumbers('tensor([0.0020, 0.0938, -1.0000])');
    expectFinding(run('cast', E4M3FN, [0.0035, 0.1, -1.1], tensor), 'Rounding', 'toward zero');
  });

  test('a decimal that is a tie only as an f32', () => {
    const inputs = sampleOf(parseNumbers('1.06250001 1.0626 1.064 1.01').tensor);
    const diagnosis = diagnose({
      kind: 'cast',
      element: E4M3FN,
      axis: -1,
      inputs,
      output: bytes([0x38, 0x39, 0x39, 0x38]),
    });
    expectFinding(diagnosis, 'Double rounding', 'through f32');
  });

  test('bytes that nothing explains are said to be so', () => {
    const inputs = normal(64);
    const { fits, candidates } = run('cast', E4M3FN, inputs, bytes(inputs.map((x) => codeOf(E4M3FN, x)).with(9, 0x70)));
    expect([fits, candidates[0].elements, candidates[0].firstMismatch.coordinates]).toEqual([false, 63, [9]]);
    expect(run('cast', E4M3FN, inputs, f32(inputs)).fits).toBe(false);
  });

  test('an output of the wrong length is refused', () => {
    expect(() => run('cast', E2M1, normal(8), bytes([1, 2, 3]))).toThrow(/3 values.*need 8, or 4 packed bytes/);
  });
});

function mx(element, inputs, choose, lowest = -Infinity) {
  const blocks = blocksOf(inputs, 32);
  const scales = blocks.map((block) => choose(largestOf(block)));
  const codes = blocks.flatMap((block, b) => block.map((x) => codeOf(element, Math.max(lowest, x / scales[b]))));
  return [bytes(codes), bytes(scales.map((scale) => Math.log2(scale) + 127))];
}

describe('block formats', () => {
  const titles = { floor: 'OCP floor', tosa: 'TOSA' };
  const inputs = [300, 455, 470, 500, 390].flatMap((largest, b) => normal(32, b).with(3, largest));

  test.each(SCALE_RULES)('the %s rule', (rule) => {
    const produced = mx(E4M3FN, inputs, createScaleChooser(E4M3FN, rule));
    expectFinding(run('mx', E4M3FN, inputs, ...produced), 'Scale rule', `${titles[rule] ?? rule} rule`);
  });

  test('nearest in the log domain, from the elements alone', () => {
    const values = [...inputs, ...normal(32).with(0, 650)];
    const [codes] = mx(E4M3FN, values, (largest) => 2 ** Math.round(Math.log2(largest / 448)));
    expectFinding(run('mx', E4M3FN, values, codes), 'Scale rule', 'nearest in the log domain');
  });

  test.each([
    ['full range', -2],
    ['symmetric range', -127 / 64],
  ])('MXINT8 with its %s', (answer, lowest) => {
    const values = normal(32)
      .map((x) => x / 4)
      .with(0, -1.999);
    const produced = mx(MXINT8, values, createScaleChooser(MXINT8, 'floor'), lowest);
    expectFinding(run('mx', MXINT8, values, ...produced), 'Integer range', answer);
  });

  test("GGML's MXFP4, with its scales apart or stored in the blocks", () => {
    const values = normal(64);
    const [{ codes }, scales] = mx(E2M1, values, createScaleChooser(E2M1, 'floor'));
    const packed = blocksOf([...codes], 32).map((block) =>
      block.slice(0, 16).map((low, j) => low | (block[j + 16] << 4)),
    );
    const stored = packed.flatMap((block, b) => [scales.codes[b], ...block]);
    expectFinding(run('mx', E2M1, values, bytes(packed.flat()), scales), 'Nibble order', 'GGML’s nibble order');
    const unpacked = tensorOf([68], E2M1, Uint8Array.from(stored.flatMap((byte) => [byte & 0xf, byte >> 4])));
    for (const output of [bytes(stored), unpacked]) {
      expect(run('mx', E2M1, values, output)).toMatchObject({ fits: true, scaleCount: 2 });
    }
  });

  test.each([
    ['nearest scale with ties up', { 9: 2, 18: 4, 8.75: 1 }],
    ['nearest scale with ties to the even byte', { 9: 2, 18: 2, 8.75: 1 }],
  ])('the %s', (answer, scaleOf) => {
    const values = [9, 18, 8.75].flatMap((largest, b) => normal(32, b).with(0, largest));
    expectFinding(run('mx', E2M1, values, ...mx(E2M1, values, (largest) => scaleOf[largest])), 'Scale rule', answer);
  });

  test('given scales whose ties go to the even byte', () => {
    const values = normal(64);
    const codes = values.map((x) => codeOf(E4M3FN, x / 2));
    const diagnosis = run('scaled', E4M3FN, values, bytes(codes), f32([1.5, 3]));
    expectFinding(diagnosis, 'Scale reading', 'scale read as nearest power of two with ties to the even byte');
  });

  test('values after a round trip', () => {
    const values = normal(32).with(0, 14);
    const restored = values.map((x) => 4 * round(E2M1, x / 4).value);
    expectFinding(run('mx', E2M1, values, f32(restored)), 'Output', 'values times their scale');
  });

  test.each([
    ['value', 'scale read by value'],
    ['exponent', 'scale read by exponent'],
    ['nearest', 'scale read as nearest power of two'],
  ])('given scales, read by %s', (reading, answer) => {
    const [values, scales] = [normal(96), [3, 2.5, 1.75]];
    const codes = values.map((x, i) => codeOf(E4M3FN, Math.fround(x / appliedScale(reading, scales[i >> 5], F32))));
    expectFinding(run('scaled', E4M3FN, values, bytes(codes), f32(scales)), 'Scale reading', answer);
  });

  const { fround } = Math;
  /** The third block needs a subnormal scale, and the others hold every tie of E2M1 at many scales. */
  const nvInputs = Array.from({ length: 24 }, (_, b) => {
    const unit = fround(3.3 / 2688) * (b === 2 ? 2 ** -8 : b === 0 ? 448 : 16 * (8 + (b % 8)) * 2 ** -(b >> 3));
    return [6, 0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5].flatMap((x) => [fround(x * unit), fround(-x * unit * 0.9)]);
  }).flat();
  test.each([
    ['Levels', 'with a tensor scale', {}],
    ['Levels', 'no tensor scale', { g: 1 }],
    ['Smallest scale', 'scales stop at 2^-6', {}],
    ['Smallest scale', 'subnormal scales', { smallest: 2 ** -9 }],
    ['Division', 'times a reciprocal', {}],
    ['Division', 'true division', { divides: true }],
    ['Scale reading', 'scale read by exponent', { reading: 'exponent' }],
    ['Scale reading', 'scale read as nearest power of two', { reading: 'nearest' }],
  ])('NVFP4, %s: %s', (title, answer, options) => {
    const { g = fround(largestOf(nvInputs) / 2688), smallest = 2 ** -6, divides, reading = 'value' } = options;
    const blocks = blocksOf(nvInputs, 16);
    const scales = blocks.map((block) => round(E4M3FN, Math.max(smallest, fround(fround(largestOf(block) / 6) / g))));
    const codes = blocks.flatMap((block, b) => {
      const scale = appliedScale(reading, scales[b].value, F32);
      return block.map((x) =>
        codeOf(E2M1, fround(divides ? x / fround(scale * g) : x * fround(fround(1 / g) / scale))),
      );
    });
    expectFinding(
      run('nvfp4', E2M1, nvInputs, bytes(codes), bytes(scales.map(({ code }) => Number(code)))),
      title,
      answer,
    );
  });
});

describe('what the inputs do not decide', () => {
  const openTitles = ({ findings }) => findings.filter(({ isOpen }) => isOpen).map(({ title }) => title);

  test('without ties or overflows, rounding and saturation are open', () => {
    const inputs = [1.01, 1.1, -1.01, -1.1];
    const diagnosis = run('cast', E4M3FN, inputs, bytes(inputs.map((x) => codeOf(E4M3FN, x))));
    expect(openTitles(diagnosis)).toEqual(expect.arrayContaining(['Rounding', 'Saturation']));
    const { inputs: better } = diagnosis.probe;
    const decided = run('cast', E4M3FN, better, bytes(better.map((x) => codeOf(E4M3FN, x))));
    expect([openTitles(decided), decided.probe, decided.candidates[0].differences]).toEqual([[], undefined, []]);
  });

  test('an answer that fits only together with another is not ruled out', () => {
    const inputs = [...Array(5000).fill(1), 1.063];
    const { findings } = run('cast', E4M3FN, inputs, bytes(inputs.map(() => 0x38)));
    const { answers } = findings.find(({ title }) => title === 'Rounding');
    expect(answers).toEqual(expect.arrayContaining(['ties to even', 'toward zero']));
    expect(answers).not.toContain('upward');
  });

  test.each([
    ...['f8E4M3FN', 'f8E5M2', 'f4E2M1FN', 'f8E8M0FNU', 'i8', 'f16', 'bf16'].map((name) => ['cast', name]),
    ...['f4E2M1FN', 'f6E2M3FN', 'f8E4M3FN', 'mxint8'].map((name) => ['mx', name]),
    ['scaled', 'f8E4M3FN'],
    ['nvfp4', 'f4E2M1FN'],
  ])('the offered inputs decide any %s kernel to %s', (kind, name) => {
    const element = findFormat(name);
    const probe = probeFor(kind, element);
    const conventions = allConventions(questionsFor(kind, element, ['codes'], Float32Array.from(probe.inputs)));
    const random = createRandom(3);
    const drawn = () => conventions[Math.floor(random() * conventions.length)];
    for (const convention of [conventions[0], drawn()]) {
      const { fits, findings } = diagnose(probeRun({ kind, element }, probe, convention));
      const undecided = findings.filter(
        ({ question, answers }) => ['rounding', 'rule', 'reading'].includes(question) && answers.length > 1,
      );
      // The even and TOSA rules are one and the same for most elements.
      const left = undecided
        .map(({ answers }) => answers.join())
        .filter((answers) => answers !== 'even rule,TOSA rule');
      expect([fits, left]).toEqual([true, []]);
    }
  });
});

describe("TOSA's tolerance", () => {
  const cast = (format, inputs, ...policy) =>
    run('cast', format, inputs, bytes(inputs.map((x) => codeOf(format, Math.fround(x), ...policy)))).tosa;

  test('allows nearest and toward zero, but not upward', () => {
    const kinds = ['to_nearest_even', 'toward_zero', 'upward'].map((mode) => cast(E5M2, normal(64), mode).kind);
    expect(kinds).toEqual(['accepted', 'accepted', 'rejected']);
  });

  test('forbids saturation', () => {
    expect(cast(E4M3FN, EDGES, 'to_nearest_even', false).kind).toBe('accepted');
    expect(cast(E4M3FN, EDGES)).toMatchObject({ kind: 'rejected', count: 1, first: { input: 1000, found: 448 } });
  });

  test('allows a block scale that is twice its own, and no more', () => {
    const inputs = normal(128);
    const judge = (times) => {
      const produced = mx(E2M1, inputs, (largest) => times * createScaleChooser(E2M1, 'tosa')(largest));
      return run('mx', E2M1, inputs, ...produced).tosa.kind;
    };
    expect([1, 2, 4].map(judge)).toEqual(['accepted', 'accepted', 'rejected']);
  });

  test('a scale that is too small is no excuse for clipping or overflow', () => {
    const ones = Array(32).fill(1);
    const judge = (element, code, scale) => run('mx', element, ones, bytes(ones.map(() => code)), bytes([scale])).tosa;
    expect(judge(E2M1, 7, 0)).toMatchObject({ kind: 'rejected', count: 32 });
    const others = [judge(E2M1, 7, 123), judge(MXINT8, 127, 0), judge(E4M3FN, 0x7f, 0), judge(E5M2, 0x7c, 0)];
    expect(others.map(({ kind }) => kind)).toEqual(Array(4).fill('rejected'));
  });

  test.each([E2M1, E4M3FN, E5M2, MXINT8])("accepts its own rule and OCP's in $name", (element) => {
    const inputs = normal(128).with(0, 7.9).with(32, -7.99).with(33, 1e-9);
    const judge = (rule) => run('mx', element, inputs, ...mx(element, inputs, createScaleChooser(element, rule))).tosa;
    expect(['tosa', 'floor'].map(judge)).toEqual([{ kind: 'accepted' }, { kind: 'accepted' }]);
  });

  test('rejects values that the format cannot hold', () => {
    expect(run('cast', E4M3FN, normal(8), f32(normal(8))).tosa).toMatchObject({ kind: 'rejected', count: 8 });
  });

  test('does not judge what TOSA lacks', () => {
    expect(cast(findFormat('f8E3M4'), [1]).reason).toMatch(/no plain cast/);
  });
});
