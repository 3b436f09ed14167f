import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check, expand, run } from '../api/library';
import { valuesOf } from '../api/testing';
import { LIMITS, referencesIn } from '../ir';
import { ConstantLifter, liftText, restoreConstants } from './lift';

const RAMP = Buffer.from(Float32Array.from({ length: 300 }, (_, i) => i / 7).buffer).toString('hex');
const TYPE = 'tensor<300xf32>';
const constant = (value, type = TYPE) =>
  `func.func @f() -> ${type} {\n  %0 = arith.constant ${value} : ${type}\n  return %0 : ${type}\n}\n`;
const blob = (digits) => `{-#\n  dialect_resources: { builtin: { w: "0x04000000${digits}" } }\n#-}\n`;
const restored = (lifted) => Buffer.concat([...restoreConstants(lifted)]);

function liftInChunks(file, sizes) {
  const lifter = new ConstantLifter();
  for (let [start, i] = [0, 0]; start < file.length; i++) {
    lifter.push(file.subarray(start, (start += sizes[i % sizes.length])));
  }
  return lifter.finish(lifter.data.map((_, i) => String(i)));
}

it('writes any text back byte for byte, wherever its chunks end', () => {
  const digits = [RAMP, RAMP.toUpperCase(), `${RAMP}A`, `${RAMP}AB`, `${RAMP}zz`, '12'.repeat(1024), 'ab'];
  const parts = ['dense<"0x', 'dense < "0x', 'w: "0x04000000', '"', '">', '\r\n', '// é€ "', '= "0x', ...digits];
  const whole = digits.flatMap((hex) => [`dense<"0x${hex}">`, `w: "0x04000000${hex}"`]);
  let liftedCount = 0;
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...parts, ...whole), { maxLength: 12 }),
      fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 6000 })), { minLength: 1 }),
      (chosen, sizes) => {
        const file = Buffer.from(chosen.join(''));
        const lifted = liftInChunks(file, sizes);
        expect(restored(lifted).equals(file)).toBe(true);
        expect(lifted.source).toBe(liftText(file).source);
        liftedCount += lifted.constants.size;
      },
    ),
    { seed: 1, numRuns: 200 },
  );
  expect(liftedCount).toBeGreaterThan(100);
});

it('leaves small constants, other strings and digits of mixed case in the text', () => {
  for (const text of [`dense<"0x${'00'.repeat(1023)}">`, `name = "0x${RAMP}"`, `dense<"0x${RAMP}AB">`]) {
    expect(liftText(text).source).toBe(text);
  }
});

it('runs a lifted literal and a lifted blob as it runs them in the text', () => {
  const expected = [Array.from({ length: 300 }, (_, i) => Math.fround(i / 7)).join(' ')];
  for (const text of [constant(`dense<"0x${RAMP}">`), constant('dense_resource<w>') + blob(RAMP)]) {
    expect(referencesIn(liftText(text).source)).toHaveLength(1);
    expect(valuesOf(text)).toEqual(expected);
    expect(valuesOf(Buffer.from(text))).toEqual(expected);
    expect(expand(text).text).toContain(RAMP);
  }
});

it('reports the line and the column of the file', () => {
  const text = constant(`dense<"0x${RAMP}">`).replace(`: ${TYPE}\n`, `: ${TYPE} ?\n`);
  expect(check(text).problems[0].range.start).toEqual({ line: 2, column: text.split('\n')[1].length - 1 });
});

it('checks the size of a constant whose data is missing, and does not run it', () => {
  const { source } = liftText(constant(`dense<"0x${RAMP}">`));
  expect(check(source).problems).toEqual([]);
  expect(check(source.replaceAll('300x', '299x')).problems[0].message).toMatch(/hex data size is invalid/);
  expect(run(source).runs[0].error).toMatch(/data of this constant is missing/);
  expect(() => restored({ source, constants: new Map() })).toThrow('1 of its 1 large constants is missing');
});

it('refuses constants past their limit without reading to the end', () => {
  const [lifter, digits] = [new ConstantLifter(), Buffer.alloc(2 ** 24, '0')];
  lifter.push(Buffer.from('dense<"0x'));
  let pushed = 0;
  for (; !lifter.isFull; pushed += digits.length) lifter.push(digits);
  expect(pushed).toBe(2 * LIMITS.constantBytes + digits.length);
  expect(check(lifter.finish(['0']).source).problems[0].message).toBe('the constants are past the limit of 1 GiB');
});
