import { describe, expect, it } from 'vitest';
import { Session, contrast } from '../../api';

const sessionOf = (source, settings = {}) =>
  new Session({ source, release: 'llvm-2026-07', scaleReading: 'value', functionId: null, seed: 0, ...settings });
const both = (before, after, settings) => ({ pinned: sessionOf(before), now: sessionOf(after, settings) });
const rowsOf = (runs) =>
  contrast(runs, 'wholeRuns', {}).pairs.map(({ pinned, now, differing }) => [
    pinned?.value.id,
    now?.value.id,
    differing,
  ]);

function returning(name, values, element, before = '') {
  const type = `tensor<${values.length}x${element}>`;
  return `func.func @f() -> ${type} {\n${before}\n${name} = arith.constant dense<[${values}]> : ${type}\nreturn ${name} : ${type}\n}`;
}

describe('a pinned run beside the present one', () => {
  it('matches results by position and the rest by name', () => {
    const [kept, gone, added] = ['%k', '%g', '%n'].map((name) => `${name} = arith.constant 1 : i8\n`);
    const runs = both(returning('%a', [1, 2], 'i8', gone + kept), returning('%b', [1, 3], 'i8', kept + added));
    expect(rowsOf(runs)).toEqual([
      ['%a', '%b', 1],
      ['%k', '%k', 0],
      [undefined, '%n', undefined],
      ['%g', undefined, undefined],
    ]);
  });

  it('compares numbers across types, and wide integers exactly', () => {
    const differing = (before, after) => rowsOf(both(returning('%a', ...before), returning('%a', ...after)))[0][2];
    expect(differing([['0x7E00', '0.0', '0.1'], 'f16'], [['0x7FC00001', '-0.0', '0.1'], 'f32'])).toBe(1);
    expect(differing([[2n ** 60n, 5], 'i64'], [[2n ** 60n + 1n, 5], 'i64'])).toBe(1);
    expect(differing([['1.5', '2.0'], 'f16'], [[1, 2], 'i64'])).toBe(1);
    expect(differing([[1, 2], 'i64'], [['1.5', '2.0'], 'f16'])).toBe(1);
    expect(differing([[1, 2], 'i8'], [[1, 2, 3], 'i8'])).toBeUndefined();
  });

  it('maps both on one scale, with now minus pinned', () => {
    const runs = both(returning('%a', [-4, 2], 'i32'), returning('%a', [1, 9], 'i8'));
    const asked = { valueId: '%a', plane: { rows: 1, columns: 2, offset: 0, rowStride: 2, columnStride: 1, count: 2 } };
    const { extent, difference } = contrast(runs, 'pairMaps', { pinned: asked, now: asked });
    expect([extent.min, extent.max, ...difference.grid.values]).toEqual([-4, 9, 5, 7]);
    const element = contrast(runs, 'pairElement', { pinned: '%a', now: '%a', element: 1 });
    expect(element).toEqual({ pinned: '2', now: '9', difference: 7 });
  });

  it('names the settings that differ', () => {
    const source = 'func.func @f(%x: f32) { return }';
    const inputs = {
      arguments: [{ functionId: 'f', name: '%x', source: { kind: 'every-code' }, shape: null, edits: [] }],
    };
    const { settings, lines } = contrast(both(source, `  ${source}\r`, { seed: 2, inputs }), 'wholeRuns', {});
    expect(settings).toEqual([
      { name: 'Seed', pinned: '0', now: '2' },
      { name: 'Input %x', pinned: 'automatic', now: 'every-code' },
    ]);
    expect(lines.count).toBe(0);
  });

  it('marks what changed in each line, however long', () => {
    const long = `// ${'word '.repeat(1000)}`;
    const runs = both(`// a\n// tensor<4xf16>\n// b\n${long}x`, `// new\n// a\n// tensor<4xbf16>\n// b\n${long}y`);
    const { lines, pinnedFailure } = contrast(runs, 'wholeRuns', {});
    expect(lines.shown.map(({ side, line, pieces }) => [side, line, pieces[1]])).toEqual([
      ['after', 1, undefined],
      ['before', 2, 'f16'],
      ['after', 3, 'bf16'],
      ['before', 4, 'x'],
      ['after', 5, 'y'],
    ]);
    expect(lines.shown[4].pieces[0].length).toBeLessThan(50);
    expect(pinnedFailure).toContain('no function');
  });
});
