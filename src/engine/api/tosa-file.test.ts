// The fixtures are written by scripts/reference/make_fixtures.py.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DataError, check, readTosaFile, run } from './library';
import { resultsOf, valuesOf } from './testing';

const fixture = (name) => readFileSync(new URL(`../data/tosa-file/fixtures/${name}`, import.meta.url));
const inputs = (name, format, shape, values) => ({
  inputs: new Map([[name, { shape, format, bytes: new Uint8Array(values.buffer) }]]),
});

/** A copy in which the last of these bytes are replaced. */
function changed(name, from, to) {
  const file = fixture(name);
  const at = file.lastIndexOf(Buffer.from(from, 'latin1'));
  expect(at).toBeGreaterThanOrEqual(0);
  file.write(to, at, 'latin1');
  return file;
}

/** Where a table's field lies in the file. */
function fieldAt(file, table, field) {
  return table + file.readUInt16LE(table - file.readInt32LE(table) + 4 + 2 * field);
}

function withVersion(path, numbers) {
  const file = fixture('flow.tosa');
  const follow = (at) => at + file.readUInt32LE(at);
  const table = path.reduce((outer, field) => follow(fieldAt(file, outer, field)), follow(0));
  numbers.forEach((number, field) => file.writeInt32LE(number, fieldAt(file, table, field)));
  return file;
}

describe('a .tosa file', () => {
  it('gives the results of the text that it was written from', () => {
    const options = inputs('0', 'f32', [2], Float32Array.of(1, 0.25));
    expect(run(fixture('flow.tosa'), options)).toEqual(run(fixture('flow.mlir'), options));
    const blocks = '0 2 4 6 8 12 16 24 -0 -2 -4 -6 -8 -12 -16 -24';
    expect(valuesOf(readTosaFile(fixture('flow.tosa')).text, options)).toEqual([
      '9 -0.5',
      '1 -7 3',
      '140737488355327 -2',
      '1 -2 0.125 7.5 -3',
      '0.5 -2 6',
      `${blocks} ${blocks}`,
      '1 -2',
      '-0.5 -0.5',
    ]);
  });

  it.each(['llvm-22', 'llvm-2026-07', 'llvm-2026-11'])(
    'is spelt as %s takes it, with its names and in a valid order',
    (release) => {
      const { text } = readTosaFile(fixture('layer.tosa'), { release });
      expect(check(text, { release }).problems).toEqual([]);
      expect(check(fixture('layer.tosa'), { release }).problems).toEqual([]);
      expect(text).toContain('%conv_sum_0 = tosa.conv2d %x, %conv.weight, %conv.bias, %zero, %zero');
      expect(text).toContain(`"0x${'F8'.repeat(64)}F9`);
      // Channel c is (64 (c - 8) + 1) / 4, rounded and clamped.
      const { runs } = run(fixture('layer.tosa'), {
        release,
        ...inputs('x', 'i8', [1, 1, 1, 64], new Int8Array(64).fill(1)),
      });
      expect(runs[0].results[0].values.join(' ')).toBe('-100 -100 -96 -80 -64 -48 -32 -16 0 16 32 48 64 80 96 100');
    },
  );

  it('has packed blocks after its flatbuffer, and an op that only a later release has', () => {
    const { text, release } = readTosaFile(fixture('offsets.tosa'));
    expect(release).toBe('llvm-2026-11');
    const fp4 = [0, 0.5, 1, 1.5, 2, 3, 4, 6, -0, -0.5, -1, -1.5, -2, -3, -4];
    const expected = Array.from({ length: 4096 }, (_, i) => fp4[i % 15] * 2 ** ((i >> 5) % 3));
    expect(resultsOf(text, { release })[0].values.map(Number)).toEqual(expected);
    expect(check(fixture('offsets.tosa')).problems[0].help).toContain('llvm-2026-11');
  });

  it.each([
    [
      'of TOSA 0.80',
      () => withVersion([0], [0, 80]),
      'is of TOSA 0.80, and only 1.0 and the 1.1 draft can be read; export',
    ],
    ['of TOSA 2.0', () => withVersion([0], [2, 0]), 'is of TOSA 2.0'],
    ['for a newer reader', () => withVersion([3, 0], [2027, 2]), 'needs a newer reader than tosa-tools 2026.11'],
    ['cut short', () => fixture('layer.tosa').subarray(0, 2000), 'may have been cut short'],
    ['without its data', () => fixture('offsets.tosa').subarray(0, 2000), 'may have been cut short'],
    ['with another mark', () => changed('layer.tosa', 'TOSA', 'TOSB'), 'does not start with the mark TOSA'],
    ['without a tensor', () => changed('layer.tosa', 'conv.bias', 'conv.bass'), /has no tensor 'conv.b(ia|as)s'/],
    [
      'with too little data',
      () => changed('layer.tosa', '\0\x04\0\0\xf8', '\0\x03'),
      'needs 1024 bytes of data, but has 768',
    ],
  ])('%s is refused with the cause', (_, file, message) => {
    expect(() => readTosaFile(file())).toThrow(message);
    expect(() => readTosaFile(file())).toThrow(DataError);
  });
});
