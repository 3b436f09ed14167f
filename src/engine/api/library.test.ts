import { expect, it } from 'vitest';
import * as library from './library';

const { OptionError, check, decode, round, run } = library;

it('keeps every name that it has exported', () => {
  const names =
    'DEFAULT_RELEASE DataError FORMAT_NAMES OptionError RELEASE_IDS ROUNDING_MODES SCALE_READINGS SUM_MODEL_IDS check compareCheckpoint decode decodeTensor diagnoseCast diagnoseGemm diff expand inspectTensor quantize readTosaFile readWeights round run sweep tidy upgrade writePlan';
  expect(Object.keys(library).sort()).toEqual(names.split(' '));
});

it('gives problems with the documented fields alone', () => {
  for (const call of [check, run, library.expand])
    expect(Object.keys(call('what').problems[0])).toEqual(['stage', 'range', 'message', 'help', 'notes']);
});

it('runs on given data', () => {
  const inputs = new Map([['x', { shape: [2], format: 'f4E2M1FN', bytes: Uint8Array.of(0x3, 0xf) }]]);
  const { runs } = run('func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> { return %x : tensor<2xf32> }', { inputs });
  expect(runs[0].results[0].values).toEqual(['1.5', '-6']);
});

it('rounds a decimal string from its exact value', () => {
  expect(round('f4E2M1FN', 2.5)).toEqual({ value: 2, code: 4n, rule: 'tie-to-even' });
  expect(round('f4E2M1FN', '2.50000000000000000001').value).toBe(3);
  expect(round('f8E4M3FN', 465, { saturate: true }).value).toBe(448);
  expect(decode('f8E4M3FN', 0x7e)).toBe(448);
});

it('refuses a wrong option by name', () => {
  const calls = [
    () => check('', { release: 'llvm-3' }),
    () => run('', { scaleReading: 'floor' }),
    () => run('', { seed: 0.5 }),
    () => decode('f16', 0.5),
    () => round('fp8', 1),
    () => round('f16', 'x'),
    () => round('f16', 1, { mode: 'up' }),
    () => decode('f4E2M1FN', 16),
  ];
  for (const call of calls) expect(call).toThrow(OptionError);
});
