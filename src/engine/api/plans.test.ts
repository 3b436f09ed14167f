import { describe, expect, it } from 'vitest';
import { DIGITS } from '../../examples/digits';
import { DIGITS_FILE } from '../../examples/digits/testing';
import { memorySource, openDataFile, toPlainTensor } from '../data';
import { RELEASE_IDS, Session, layerRows, printCsv, printMarkdownTable, query } from '.';
import { DEFAULT_RUN_SETTINGS, completePlan } from './constants';
import { check, quantize, readWeights, run, sweep, writePlan } from './library';

const floats = (shape, values) => ({ shape, format: 'f32', bytes: new Uint8Array(Float32Array.from(values).buffer) });
const constant = (name, data, type) =>
  `%${name} = "tosa.const"() <{values = dense<${data}> : ${type}}> : () -> ${type}`;
const wavy = (count, seed) => Array.from({ length: count }, (_, i) => Math.sin(i * i * 0.37 + seed) * (1 + (i % 7)));
const hex = (values) => `"0x${Buffer.from(Float32Array.from(values).buffer).toString('hex')}"`;

/** Fp4 holds neither weight, nor the input 5. */
const TINY = `func.func @f(%x: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  ${constant('zero', '0.0', 'tensor<1xf32>')}
  ${constant('w', '[[[1.25, 0.0], [0.0, 2.75]]]', 'tensor<1x2x2xf32>')}
  %y = tosa.matmul %x, %w, %zero, %zero : (tensor<1x1x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2xf32> loc("=head|x")
  return %y : tensor<1x1x2xf32>
}`;
const tinyInputs = new Map([['x', floats([1, 1, 2], [5, 2])]]);

const WINDOW = 'acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>';
const ZEROS = 'tensor<1xf32>, tensor<1xf32>, tensor<1xf32>';
const MIXED = `func.func @f(%x: tensor<1x4x4x3xf32>) -> tensor<1x16x5xf32> {
  ${constant('zero', '0.0', 'tensor<1xf32>')}
  ${constant('k', hex(wavy(40 * 27, 1)), 'tensor<40x3x3x3xf32>')}
  ${constant('d', hex(wavy(9 * 40, 2)), 'tensor<3x3x40x1xf32>')}
  ${constant('w', hex(wavy(40 * 5, 3)), 'tensor<1x40x5xf32>')}
  %conv = tosa.conv2d %x, %k, %zero, %zero, %zero {${WINDOW}} : (tensor<1x4x4x3xf32>, tensor<40x3x3x3xf32>, ${ZEROS}) -> tensor<1x4x4x40xf32>
  %depth = tosa.depthwise_conv2d %conv, %d, %zero, %zero, %zero {${WINDOW}} : (tensor<1x4x4x40xf32>, tensor<3x3x40x1xf32>, ${ZEROS}) -> tensor<1x4x4x40xf32>
  %shape = tosa.const_shape {values = dense<[1, 16, 40]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %rows = tosa.reshape %depth, %shape : (tensor<1x4x4x40xf32>, !tosa.shape<3>) -> tensor<1x16x40xf32>
  %out = tosa.matmul %rows, %w, %zero, %zero : (tensor<1x16x40xf32>, tensor<1x40x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x5xf32>
  return %out : tensor<1x16x5xf32>
}`;

const valuesUnder = (plan, source = TINY) => run(source, { inputs: tinyInputs, plan }).runs[0].results[0].values;
const sessionOf = (source, plan) =>
  new Session({ ...DEFAULT_RUN_SETTINGS, source, functionId: null, plan: plan && completePlan(plan) });

describe('a plan', () => {
  it('rounds the operands that it names, and reads them back', () => {
    expect(valuesUnder({})).toEqual(['6.25', '5.5']);
    expect(valuesUnder({ weights: 'f4E2M1FN' })).toEqual(['5', '6']);
    expect(valuesUnder({ activations: 'f4E2M1FN' })).toEqual(['5', '5.5']);
    expect(valuesUnder({ weights: 'f4E2M1FN', layers: [{ layer: '%y', weights: null }] })).toEqual(['6.25', '5.5']);
  });

  it('lays its blocks along the summed axis', () => {
    // Each column has a scale of its own: 1/4 and 1/2.
    expect(valuesUnder({ weights: 'mxfp4/floor' })).toEqual(['5', '6']);
    expect(valuesUnder({ weights: 'int8-channel' }).map(Number)).toEqual([
      expect.closeTo(6.25, 5),
      expect.closeTo(5.5, 5),
    ]);
  });

  it('follows a layer by its location when the results are renamed', () => {
    const plan = { layers: [{ layer: '%y', name: '=head|x', weights: 'f4E2M1FN' }] };
    expect(valuesUnder(plan, TINY.replaceAll('%y', '%7'))).toEqual(['5', '6']);
  });

  it('names a missing layer, a missing format and a model that is quantized already', () => {
    expect(() => valuesUnder({ layers: [{ layer: '%z', weights: 'bf16' }] })).toThrow(
      /names the layer %z.*it has '%y'/,
    );
    expect(() => valuesUnder({ weights: 'mxfp5' })).toThrow("there is no format 'mxfp5'");
    const narrow = TINY.replaceAll(/(1x1x2|1x2x2|<1)xf32(?!> (loc|\{))/g, '$1xf8E4M3FN').replace(
      /%y : .*/,
      '%y : tensor<1x1x2xf32>',
    );
    expect(() => sweep(narrow, ['bf16'])).toThrow('already quantized');
  });

  it('shows its operands as values, with their blocks and their story', () => {
    const session = sessionOf(MIXED, { weights: 'mxfp4' });
    expect(session.report.values.find(({ id }) => id === '%out.weights.blocks').shape).toEqual([1, 5, 64]);
    const story = query(session, 'describeElement', { valueId: '%out.weights', element: 1, scaleId: null });
    expect(JSON.stringify(story, (_, part) => (typeof part === 'bigint' ? 0 : part))).toContain(
      'The plan holds it as MXFP4',
    );
  });
});

describe('the layers', () => {
  it('have their sizes and multiply-adds, with padding and scales counted', () => {
    const { layers } = query(sessionOf(MIXED, { weights: 'mxfp4' }), 'modelLayers', null);
    expect(
      layers.map(({ layer, size, plannedSize, multiplyAdds }) => [layer, size.bytes, plannedSize.bytes, multiplyAdds]),
    ).toEqual([
      ['%conv', 4320, 40 * 9 * 17, 16 * 40 * 27],
      ['%depth', 1440, 3 * 40 * 17, 16 * 40 * 9],
      ['%out', 800, 5 * 2 * 17, 16 * 5 * 40],
    ]);
  });

  it('form a graph without the constants', () => {
    const nodes = query(sessionOf(MIXED, { weights: 'mxfp4' }), 'modelGraph', null);
    expect(nodes.map(({ id, inputs }) => [id, ...inputs].join(' '))).toEqual([
      '%x',
      '%conv %x',
      '%depth %conv',
      '%rows %depth',
      '%out %rows',
    ]);
  });

  it('keep their names as text in CSV and Markdown', () => {
    const rows = layerRows(query(sessionOf(TINY), 'modelLayers', null).layers);
    expect(printCsv(rows)).toContain("%y,'=head|x,tosa.matmul");
    expect(printMarkdownTable(rows)).toContain('| `%y` | `=head\\|x` |');
  });
});

describe('the figures', () => {
  it('are those of the results against the run without a plan', () => {
    const [line] = sweep(TINY, ['f4E2M1FN'], { inputs: tinyInputs }).lines;
    expect(line).toMatchObject({ layer: '%y', name: '=head|x', op: 'tosa.matmul', largestError: 2.25, agreement: 0 });
    expect(line.qsnr).toBeCloseTo(10 * Math.log10((6.25 ** 2 + 5.5 ** 2) / (2.25 ** 2 + 0.5 ** 2)), 10);
  });

  it.each([[[3, 1, 1, 2]], [[3, 1, 2]], [[3, 2]]])('take samples of shape %j, and their labels', (shape) => {
    const inputs = new Map([['x', floats(shape, [5, 2, 1, 0, 0, 1])]]);
    const { quality, notes } = quantize(TINY, { formats: ['f4E2M1FN'], inputs, labels: floats([3], [0, 0, 1]) });
    expect([quality, notes]).toMatchObject([{ samples: 3, agreement: 2 / 3, accuracy: 2 / 3, baseAccuracy: 1 }, []]);
  });

  it('refuse samples and labels that do not fit, and warn of random ones', () => {
    const measure = (options) => quantize(TINY, { formats: ['bf16'], ...options });
    expect(() => measure({ inputs: new Map([['x', floats([2, 3], wavy(6, 0))]]) })).toThrow('give them as [N, 1, 2]');
    expect(() => measure({ inputs: tinyInputs, labels: floats([2], [0, 1]) })).toThrow('there are 2 labels');
    expect(measure({ samples: 3 })).toMatchObject({
      quality: { samples: 3 },
      notes: [expect.stringContaining('random')],
    });
    expect(measure({ samples: 3 }).quality.qsnr).not.toBe(measure({}).quality.qsnr);
  });

  it('of a sweep are those of whole runs', () => {
    for (const { layer, qsnr } of sweep(MIXED, ['nvfp4'], { samples: 2 }).lines) {
      const plan = { layers: [{ layer, weights: 'nvfp4', activations: 'nvfp4' }] };
      expect(quantize(MIXED, { plan, samples: 2 }).quality.qsnr).toBe(qsnr);
    }
  });
});

it('finds a plan for the example that is smaller than every uniform one which meets the bound', async () => {
  const images = toPlainTensor((await (await openDataFile(memorySource(DIGITS_FILE))).read({ name: 'images' })).tensor);
  const options = { weights: await readWeights(DIGITS.source, DIGITS_FILE), inputs: new Map([['images', images]]) };
  const formats = ['mxfp4', 'mxfp6-e2m3', 'mxfp8-e4m3'];
  const found = quantize(DIGITS.source, { ...options, formats, minQsnr: 24 });
  expect(found).toMatchObject({ quality: { samples: 400 }, check: { meets: true, quality: { samples: 400 } } });
  const uniform = formats.map((format) => quantize(DIGITS.source, { ...options, formats: [format] }));
  const least = Math.min(...uniform.filter(({ quality }) => quality.qsnr >= 24).map(({ size }) => size.bytes));
  expect(found.quality.qsnr).toBeGreaterThanOrEqual(24);
  expect(found.size.bytes).toBeLessThan(least);
  expect(check(writePlan(DIGITS.source, found.plan, options)).problems).toEqual([]);
});

describe.each(RELEASE_IDS)('a plan written in for %s', (release) => {
  const plans = [
    ...['mxfp4', 'mxint8', 'f8E4M3FN', 'f16', 'i8'].map((format) => ({ weights: format, activations: format })),
    { weights: 'mxfp6-e3m2' },
    { weights: 'mxfp4', activations: 'f8E5M2' },
  ];
  it.each(plans)('verifies and gives the bits of %j, for other inputs too', (plan) => {
    const text = writePlan(MIXED, plan, { release });
    expect(check(text, { release }).problems).toEqual([]);
    expect(run(text, { release, seed: 5 }).runs).toEqual(run(MIXED, { release, seed: 5, plan }).runs);
  });
});

it('writes native ops where they add alike, and refuses by name what TOSA lacks', () => {
  const plan = { weights: 'mxfp4', activations: 'mxfp4' };
  expect(writePlan(MIXED, plan)).toMatch(
    /tosa\.conv2d %conv_activations_narrow[^]*tosa\.matmul_t %out_activations_narrow/,
  );
  expect(writePlan(MIXED, plan, { sums: 'b200' })).toContain('tosa.conv2d %conv_activations_cut');
  expect(() => writePlan(MIXED, { weights: 'mxfp4/floor' })).toThrow('TOSA cannot express mxfp4/floor for %conv');
});
