import { describe, expect, it } from 'vitest';
import { readWeights, run } from '../../api/library';
import { valuesOf } from '../../api/testing';
import { fromPlainTensor, writeNpz } from '../../data';

const constant = (name, resource, type) =>
  `%${name} = "tosa.const"() <{values = ${resource} : ${type}}> : () -> ${type}`;
const elided = (name, type) => constant(name, 'dense_resource<__elided__>', type);
const func = (parameters, lines, result, type) =>
  `func.func @f(${parameters}) -> ${type} {\n${lines.join('\n')}\nreturn %${result} : ${type}\n}\n`;
const returning = (type, name = 'w') => func('', [constant('w', `dense_resource<${name}>`, type)], 'w', type);
const tensor = (shape, format, array) => ({ shape, format, bytes: new Uint8Array(array.buffer) });
const SIX = tensor([2, 3], 'f32', Float32Array.of(1, 2, 3, 4, 5, 6));
const withWeight = (weight, name = 'w') => ({ weights: new Map([[name, weight]]) });
const errorOf = (text, options) => run(text, options).runs[0].error;

describe('weights', () => {
  it('are bound by name, in place of any data in the text', () => {
    const blob = `{-# dialect_resources: { builtin: { w: "0x04000000${'00'.repeat(24)}" } } #-}`;
    for (const text of [returning('tensor<2x3xf32>'), returning('tensor<1x2x3x1xf32>') + blob]) {
      expect(run(text, withWeight(SIX)).runs[0]).not.toHaveProperty('standIns');
      expect(valuesOf(text, withWeight(SIX))).toEqual(['1 2 3 4 5 6']);
    }
  });

  it('give the codes of a type that numpy lacks as unsigned integers', () => {
    expect(
      valuesOf(returning('tensor<2xbf16>'), withWeight(tensor([2], 'ui16', Uint16Array.of(0x3f80, 0xc000)))),
    ).toEqual(['1 -2']);
    expect(errorOf(returning('tensor<2xf4E2M1FN>'), withWeight(tensor([2], 'ui8', Uint8Array.of(1, 16))))).toMatch(
      'has the code 16 at index 1',
    );
  });

  it.each([
    [
      returning('tensor<3x2xf32>'),
      "the weights' tensor 'w' has the shape [2, 3], but dense_resource<w> is tensor<3x2xf32>",
    ],
    [returning('tensor<2x3xf16>'), "the weights' tensor 'w' is f32, but dense_resource<w> is tensor<2x3xf16>"],
    [returning('tensor<2x3xi32>'), "the weights' tensor 'w' is f32, but dense_resource<w> is tensor<2x3xi32>"],
    [returning('tensor<2x3xf32>', 'v'), "the weights have no tensor 'v', and the text has no data for it"],
  ])('are refused where they do not fit', (text, message) => {
    expect(errorOf(text, withWeight(SIX))).toBe(message);
  });

  it('are read from a file for the names that the text has', async () => {
    const file = writeNpz(new Map(['fc/w 1', 'unused'].map((name) => [name, fromPlainTensor(SIX)])));
    const text = returning('tensor<2x3xf32>', '"fc/w 1"');
    const weights = await readWeights(text, file);
    expect([...weights.keys()]).toEqual(['fc/w 1']);
    expect(valuesOf(text, { weights })).toEqual(['1 2 3 4 5 6']);
    await expect(readWeights(returning('tensor<2x3xf32>'), file)).rejects.toThrow(
      "it holds 'fc/w 1', 'unused', and the text names 'w'",
    );
  });
});

describe('stand-ins', () => {
  it('are marked, follow the seed, and never change', () => {
    const text = returning('tensor<2x2xf16>');
    expect(run(text).runs[0].standIns).toEqual(['w']);
    expect(valuesOf(text)).toMatchInlineSnapshot(`
      [
        "-0.1954345703125 -0.341064453125 -0.93603515625 1.2548828125",
      ]
    `);
    expect(valuesOf(text, { seed: 1 })).not.toEqual(valuesOf(text));
  });

  it('differ between elided constants of one type', () => {
    const type = 'tensor<4xf32>';
    const text = func('', [elided('a', type), elided('b', type), `%d = arith.subf %a, %b : ${type}`], 'd', type);
    expect(run(text).runs[0].standIns).toEqual(['%a', '%b']);
    expect(valuesOf(text)[0].split(' ')).not.toContain('0');
  });

  it('do not hide a blob of the wrong size', () => {
    const blob = '{-# dialect_resources: { builtin: { w: "0x0400000000" } } #-}';
    expect(errorOf(returning('tensor<2xf32>') + blob)).toMatch('has 1 bytes, but tensor<2xf32> takes 8');
  });

  it('are refused past the limit before any is drawn', () => {
    const lines = Array.from({ length: 5 }, (_, i) => elided(i, 'tensor<8192x8192xf32>'));
    expect(errorOf(func('', lines, '0', 'tensor<8192x8192xf32>'))).toBe(
      'the constants take 1280 MB, past the limit of 1 GiB',
    );
  });

  const [X, W, V, ONE] = ['1x4x64', '1x64x64', '1x1x64', '1'].map((shape) => `tensor<${shape}xf16>`);
  const matmul = (i) => `%y${i} = tosa.matmul %x${i}, %w${i}, %zero, %zero : (${X}, ${W}, ${ONE}, ${ONE}) -> ${X}`;
  const mul = (result, a, b, type) =>
    `%${result} = tosa.mul %${a}, %${b}, %shift : (${type}, ${V}, tensor<1xi8>) -> ${type}`;
  const bias = (i, from) => [elided(`b${i}`, V), `%x${i + 1} = tosa.add %${from}, %b${i} : (${X}, ${V}) -> ${X}`];
  const LAYERS = {
    plain: (i) => [elided(`w${i}`, W), matmul(i), ...bias(i, `y${i}`)],
    normalized: (i) => [
      elided(`w${i}`, W),
      elided(`variance${i}`, V),
      elided(`gain${i}`, V),
      matmul(i),
      `%v${i} = tosa.add %variance${i}, %zeros : (${V}, ${V}) -> ${V}`,
      `%r${i} = tosa.rsqrt %v${i} : (${V}) -> ${V}`,
      mul(`n${i}`, `y${i}`, `r${i}`, X),
      mul(`g${i}`, `n${i}`, `gain${i}`, X),
      ...bias(i, `g${i}`),
    ],
    ...Object.fromEntries(
      ['i8', 'f4E2M1FN'].map((element) => [
        element,
        (i) => [
          elided(`q${i}`, `tensor<1x64x64x${element}>`),
          elided(`s${i}`, V),
          `%c${i} = tosa.cast %q${i} : (tensor<1x64x64x${element}>) -> ${W}`,
          mul(`w${i}`, `c${i}`, `s${i}`, W),
          matmul(i),
          ...bias(i, `y${i}`),
        ],
      ]),
    ),
  };

  it.each(Object.keys(LAYERS))('keep forty %s layers near 1, even in f16', (kind) => {
    const shared = [
      constant('zero', 'dense<0.0>', ONE),
      constant('zeros', 'dense<0.0>', V),
      constant('shift', 'dense<0>', 'tensor<1xi8>'),
    ];
    const layers = Array.from({ length: 40 }, (_, i) => LAYERS[kind](i)).flat();
    const values = valuesOf(func(`%x0: ${X}`, [...shared, ...layers], 'x40', X))[0]
      .split(' ')
      .map(Number);
    const rms = Math.hypot(...values) / Math.sqrt(values.length);
    expect(rms).toBeGreaterThan(0.3);
    expect(rms).toBeLessThan(10);
  });
});
