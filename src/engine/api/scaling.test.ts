import { describe, expect, it } from 'vitest';
import { measureScaling, scalingSource } from '.';
import { valuesOf } from './testing';

const types = { direction: 'truncf', wide: 'f32', narrow: 'f4E2M1FN', scale: 'f32', rounding: 'to_nearest_even' };
const question = { types, input: { kind: 'constant', center: 6, spread: 1 }, from: 0, to: 3, typedScale: 3 };

describe('the scaling chart', () => {
  it('shows the exponent reading nearing a factor of two just below each power of two', () => {
    const { curve } = measureScaling(question);
    for (const power of [2, 4, 8]) {
      const { factor } = curve.findLast(({ scale }) => scale < power).readings.exponent;
      expect(factor).toBeGreaterThan(1.999);
      expect(factor).toBeLessThan(2);
    }
    expect(curve.find(({ scale }) => scale === 4).readings.exponent.factor).toBe(1);
    expect(curve.length).toBeLessThanOrEqual(500);
  });

  it('gives the divisors of 3, 1.6 and 7', () => {
    const { examples } = measureScaling(question);
    const applied = (reading) => examples.slice(0, 3).map(({ readings }) => readings[reading].applied);
    expect(applied('value')).toEqual([3, Math.fround(1.6), 7]);
    expect(applied('exponent')).toEqual([2, 1, 4]);
    expect(applied('nearest')).toEqual([4, 2, 8]);
  });

  it('loses nothing when one reading writes and reads, and much when two differ', () => {
    const { roundTrips } = measureScaling(question);
    expect(roundTrips.exponent.exponent).toMatchObject({ result: 6, error: 0 });
    expect(roundTrips.exponent.value).toMatchObject({ result: 9, error: 0.5 });
    expect(roundTrips.exponent.nearest).toMatchObject({ result: 12, error: 1 });
  });

  it('plots only the scales that a narrow scale type holds', () => {
    const { curve, expansions } = measureScaling({ ...question, to: 1, types: { ...types, scale: 'f8E5M2' } });
    expect(curve.map(({ scale }) => scale)).toEqual([1, 1.25, 1.5, 1.75, 2]);
    expect(expansions.before.error).toContain('failed to legalize');
    expect(expansions.after.lines[0]).toBe('%factor = arith.extf %scale : f8E5M2 to f32');
  });

  it('refuses a result that is not narrower, in plain words', () => {
    expect(() => measureScaling({ ...question, types: { ...types, narrow: 'f64' } })).toThrow(/must be narrower/);
  });

  it('writes a case that runs to the charted results', () => {
    const source = scalingSource(question, 3);
    const results = ['value', 'exponent', 'nearest'].map((scaleReading) => valuesOf(source, { scaleReading })[0]);
    expect(results).toEqual(['2', '3', '1.5']);
    const sampled = scalingSource({ ...question, input: { kind: 'normal', center: 0, spread: 2 } }, 3);
    expect(valuesOf(sampled)[0].split(' ')).toHaveLength(128);
  });
});
