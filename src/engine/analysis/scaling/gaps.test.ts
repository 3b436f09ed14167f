import { describe, expect, test } from 'vitest';
import { DEFAULT_RUN_SETTINGS, Session, query, runEach } from '../../api';

const widening = (scale, type = 'f32') => `func.func @f() -> (f32, f32) {
  %x = arith.constant 2.0 : f4E2M1FN
  %s = arith.constant ${scale} : ${type}
  %wide = arith.scaling_extf %x, %s : f4E2M1FN, ${type} to f32
  %same = arith.minimumf %wide, %wide : f32
  %zero = arith.subf %wide, %same : f32
  return %wide, %zero : f32, f32
}`;
const sessionOf = (source, scaleReading = 'value') =>
  new Session({ ...DEFAULT_RUN_SETTINGS, source, scaleReading, functionId: null });
const notesOf = (source, reading) => Object.fromEntries(query(sessionOf(source, reading), 'readingNotes', null));
const hintsOf = (source, reading) =>
  query(sessionOf(source, reading), 'lineHints', { from: 1, to: 99 }).map(({ text }) => text);
function commandNotes(source) {
  const notes = [];
  Array.from(runEach(source, {}, (note) => notes.push(note)));
  return notes;
}

describe('where the scale readings differ', () => {
  test('each value that changes says what it would be, and no other does', () => {
    const note = 'it is 6 under value (shown), 4 under exponent, 8 under nearest';
    expect(notesOf(widening('3.0'))).toEqual({ '%wide': note, '%same': note });
    expect(notesOf(widening('3.0'), 'nearest')['%wide']).toBe(
      'it is 8 under nearest (shown), 6 under value, 4 under exponent',
    );
    expect(hintsOf(widening('3.0'))[2]).toBe('6 · readings differ: exponent 4, nearest 8');
    expect(commandNotes(widening('3.0'))).toEqual([`the scale readings differ for result 0 of @f: ${note}`]);
  });

  test.each([
    ['4.0', 'f32'],
    ['3.0', 'f8E8M0FNU'],
  ])('nothing is said of the scale %s in %s', (scale, type) => {
    expect(notesOf(widening(scale, type))).toEqual({});
    expect(commandNotes(widening(scale, type))).toEqual([]);
  });

  test('a scale that is read in a called function counts', () => {
    const caller = `func.func @g() -> f32 {\n%r:2 = call @f() : () -> (f32, f32)\nreturn %r#0 : f32\n}\n`;
    expect(Object.keys(notesOf(caller + widening('3.0')))).toEqual(['%r#0']);
  });

  test('a tensor gives how many elements change, and the first', () => {
    const source = `func.func @f() -> tensor<3xf32> {
      %x = arith.constant dense<2.0> : tensor<3xf4E2M1FN>
      %s = arith.constant dense<[2.0, 2.5, 4.0]> : tensor<3xf32>
      %r = arith.scaling_extf %x, %s : tensor<3xf4E2M1FN>, tensor<3xf32> to tensor<3xf32>
      return %r : tensor<3xf32>
    }`;
    expect(notesOf(source)['%r']).toBe(
      '1 of 3 elements change; element 1 is 5 under value (shown), 4 under exponent, 4 under nearest',
    );
  });

  test('a comment that names a scaling op changes nothing', () => {
    const source = 'func.func @f(%x: f32) -> f16 {\n%0 = arith.truncf %x : f32 to f16\nreturn %0 : f16\n}\n';
    const commented = `${source}// as arith.scaling_truncf would`;
    expect(hintsOf(source, 'exponent').join()).toContain('dB');
    expect(hintsOf(commented, 'exponent')).toEqual(hintsOf(source, 'exponent'));
    expect(sessionOf(commented).report.readsScales).toBe(false);
  });
});
