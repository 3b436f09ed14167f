import { expect, test } from 'vitest';
import { DEFAULT_RUN_SETTINGS, Session } from '../../engine/api';
import { basisOfRun } from './run-basis';

const source = 'func.func @f(%x: f32, %y: f32) -> f32 {\n%0 = arith.addf %x, %y : f32\nreturn %0 : f32\n}';

function basisWith(values) {
  const inputs = { arguments: [{ functionId: 'f', name: '%x', source: values, shape: null, edits: [] }] };
  const request = { ...DEFAULT_RUN_SETTINGS, source, functionId: null, seed: 7, inputs };
  return basisOfRun({ request, report: new Session(request).report });
}

test('a run names its function, release and inputs', () => {
  expect(basisWith({ kind: 'normal', center: 1, spread: 2 })).toEqual({
    facts: ['@f', 'llvm-2026-07', '%x: normal (center 1, spread 2)', 'other inputs generated', 'seed 7'],
    standIns: [],
  });
});

test('data that is missing is never named as the input', () => {
  const file = { kind: 'data', origin: 'mine.npy', shape: [], format: 'f32', sha256: '0'.repeat(64), byteLength: 4 };
  const { facts, standIns } = basisWith(file);
  expect(facts).toContain('%x: generated in place of mine.npy');
  expect(standIns.join()).toContain('the values of %x are generated');
});
