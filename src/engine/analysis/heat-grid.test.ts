import { expect, test } from 'vitest';
import { extentOf, reducePlane } from './heat-grid';

const planeOf = (rows, columns, count = rows * columns) => ({
  rows,
  columns,
  count,
  offset: 0,
  rowStride: columns,
  columnStride: 1,
});

test('a small plane keeps every element, along any strides', () => {
  const grid = reducePlane({ ...planeOf(2, 3), offset: 12, rowStride: 1, columnStride: 4 }, (index) => index);
  expect([...grid.values]).toEqual([12, 16, 20, 13, 17, 21]);
});

test('a short last row has no cells past its end', () => {
  expect([...reducePlane(planeOf(2, 4, 6), (index) => index).values]).toEqual([0, 1, 2, 3, 4, 5]);
});

test('one outlier survives the reduction, with its sign and its place', () => {
  const outlier = 333 * 1000 + 777;
  const { values, picks } = reducePlane(planeOf(500, 1000), (index) => (index === outlier ? -9 : 1));
  expect([...values].filter((value) => value !== 1)).toEqual([-9]);
  expect(picks[values.indexOf(-9)]).toBe(outlier);
  expect(values.length).toBe(63 * 125);
});

test('undefined beats NaN, which beats infinity', () => {
  const elements = [5, Infinity, 7, 1, Infinity, NaN, Infinity, 1, NaN, 0, NaN, 1];
  const marks = new Uint8Array(512).fill(1, 9, 10);
  const grid = reducePlane(planeOf(1, 512), (index) => elements[index] ?? 0, marks);
  expect([...grid.values].slice(0, 3)).toEqual([Infinity, NaN, 0]);
  expect([...grid.marks].slice(0, 3)).toEqual([0, 0, 1]);
});

test('the extent is that of the finite numbers', () => {
  const elements = [NaN, -3, 0, 0.25, Infinity];
  expect(extentOf(5, (index) => elements[index])).toEqual({ min: -3, max: 0.25, smallest: 0.25 });
});
