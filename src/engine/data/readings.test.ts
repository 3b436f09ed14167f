import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { integerFormat } from '../formats';
import { valuesOf } from '../tensor';
import { memorySource, openDataFile, otherReading, tensorOf, writeNpy } from '.';

const FP8 = 'f8E4M3FN';
const scales = writeNpy(tensorOf([2], integerFormat(8, false), Uint8Array.of(117, 127)));
const viewed = writeNpy(tensorOf([2], integerFormat(8, true), Uint8Array.of(0xc0, 0x38)));

async function read(content, { file = '', type, readings, ...expected }) {
  const bytes = typeof content === 'string' ? strToU8(content, true) : content;
  const dataFor = await (await openDataFile(memorySource(bytes, file))).load({ type, readings });
  const { tensor, doubts } = dataFor(expected);
  return { values: [...valuesOf(tensor)], others: doubts.map(({ taken }) => otherReading(taken)) };
}

test.each([
  ['80', { file: 'two.bin', type: FP8 }, [1, 0.5]],
  ['\x80\x3f\x80\x3f', { type: 'bf16' }, [1, 1]],
  ['\xff\xfe\x38\0', { file: 'x.raw', type: 'i8' }, [-1, -2, 56, 0]],
  ['0x38 0x40', { type: FP8 }, [1, 2]],
  ['0x38 0x40', { format: 'f32' }, [56, 64]],
  ['1 2 30', { format: 'f16' }, [1, 2, 30]],
  ['56.0 64', { format: FP8 }, [56, 64]],
  ['[1.5, 0x7C00]', { format: 'f16' }, [1.5, Infinity]],
  ['-1,2\n3,4', { count: 4 }, [-1, 2, 3, 4]],
  ['-1,2\n3,4', { count: 2 }, [-1.2, 3.4]],
  ['0,1\n0.5,2.0', { count: 4 }, [0, 1, 0.5, 2]],
  ['0,1\n0.5,2.5', { count: 2 }, [0.5, 2.5]],
])('%j with %j leaves no doubt', async (content, context, values) => {
  expect(await read(content, context)).toEqual({ values, others: [] });
});

test.each([
  [scales, { format: 'f8E8M0FNU' }, [117, 127], 'codes', [2 ** -10, 1]],
  [viewed, { format: FP8 }, [-64, 56], 'codes', [-2, 1]],
  ['[192, 176, 0, 56, 80]', { type: FP8 }, [192, 176, 0, 56, 80], 'codes', [-2, -0.5, 0, 1, 8]],
  ['16256', { format: 'bf16' }, [16256], 'codes', [1]],
  ['0x38 0x40', { format: FP8 }, [1, 2], 'values', [56, 64]],
  ['0xF1', { format: 'f4E2M1FN' }, [0.5, -6], 'values', [241]],
  ['38 40', { format: FP8 }, [38, 40], 'hex', [1, 2]],
  ['56 64', { format: FP8, prefersCodes: true }, [1, 2], 'values', [56, 64]],
  ['80', { type: FP8 }, [80], 'raw', [1, 0.5]],
  ['1 2', { file: 'x.bin', type: 'ui8' }, [49, 32, 50], 'text', [1, 2]],
  ['w\n0,25\n1,75', {}, [0.25, 1.75], 'separator-comma', [0, 25, 1, 75]],
  ['0,25\n1,75', {}, [0, 25, 1, 75], 'decimal-comma', [0.25, 1.75]],
  ['0,1\n0.5,2.5', {}, [0, 1, 0.5, 2.5], 'header', [0.5, 2.5]],
  ['0,1\n0.5,2.0', {}, [0.5, 2], 'no-header', [0, 1, 0.5, 2]],
])('case %# names its other reading, which can be chosen', async (content, context, values, other, otherValues) => {
  expect(await read(content, context)).toEqual({ values, others: expect.arrayContaining([other]) });
  const chosen = await read(content, { ...context, readings: [other] });
  expect(chosen.values).toEqual(otherValues);
  expect(chosen.others).not.toContain(otherReading(other));
});

test.each([
  ['-1,2\n3,4', {}, ['separator-comma', 'decimal-comma']],
  ['1,234;2,500', {}, ['decimal-comma']],
  ['80', { file: 'two.bin' }, 'type'],
  ['56 64', { readings: ['codes'] }, 'type'],
  ['56 300', { format: FP8, readings: ['codes'] }, ['values']],
])('%j with %j is refused, with what to choose', async (content, context, remedy) => {
  await expect(read(content, context)).rejects.toMatchObject({ remedy });
});
