import { expect, it } from 'vitest';
import { createDocument } from '../../../state/document';
import { Session, query } from '../../api';

const MX = '!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>';
const row = (...first) => `[${Array.from({ length: 32 }, (_, k) => first[k] ?? '0.0').join(', ')}]`;
const ROWS = `%x = "tosa.const"() <{values = dense<[${row('6.5', '0.125', '-1.25')}, ${row('7.0')}, ${row()}, ${row('0x7FC00000')}]>
  : tensor<4x32xf32>}> : () -> tensor<4x32xf32>`;
const PACK = `${ROWS}\n%p = tosa.cast %x : (tensor<4x32xf32>) -> tensor<4x32x${MX}>`;
const SPLIT = `${ROWS}\n%d, %s = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32}
  : (tensor<4x32xf32>) -> (tensor<4x32xf4E2M1FN>, tensor<4x1xf8E8M0FNU>)`;
const restore = (
  name,
  data,
  scale,
) => `${name} = tosa.cast_from_block_scaled ${data}, ${scale} {block_size = BLOCK_SIZE_32}
  : (tensor<4x32xf4E2M1FN>, tensor<4x1xf8E8M0FNU>) -> tensor<4x32xf32>`;
const reverse = (name, input, type) => `${name} = tosa.reverse ${input} {axis = 0 : i32} : (${type}) -> ${type}`;

function start(body, parameters = '') {
  const source = `func.func @main(${parameters}) {\n${body}\nreturn\n}`;
  const session = new Session({ ...createDocument({ source }), functionId: null });
  expect(session.report.status).toBe('returned');
  return session;
}
const open = (session, valueId, element = 0, scaleId = null) =>
  query(session, 'selectedBlock', { valueId, element, scaleId });

it.each([
  ['packed', PACK, '%p', null],
  ['as a pair', SPLIT, '%d', '%s'],
])('gives the originals, losses and scales of a value that is %s', (_, body, dataId, scaleId) => {
  const session = start(body);
  const { source, elements } = open(session, dataId).contents;
  expect(source).toMatchObject({ kind: 'chosen', largest: 6.5 });
  expect(elements.slice(0, 4)).toMatchObject([
    { original: 6.5, code: 7n, value: 6, loss: 'clipped' },
    { original: 0.125, value: 0, loss: 'flushed' },
    { original: -1.25, value: -1, loss: undefined },
    { original: 0, value: 0, loss: undefined },
  ]);
  const { grid, losses, nanScales, extent } = query(session, 'blockMap', { dataId, scaleId, measure: 'scale' });
  expect([...grid.values]).toEqual([0, 1, -127, NaN]);
  expect([losses.clipped.total, losses.flushed.total, nanScales, extent.min]).toEqual([1, 1, 1, 0]);
});

it('follows originals through moves of the data and of the scales', () => {
  const moved = `${reverse('%rd', '%d', 'tensor<4x32xf4E2M1FN>')}\n${reverse('%rs', '%s', 'tensor<4x1xf8E8M0FNU>')}`;
  const session = start(`${SPLIT}\n${moved}\n${restore('%a', '%rd', '%rs')}\n${restore('%b', '%rd', '%s')}`);
  expect(open(session, '%rd').values.map(({ dataId, scaleId }) => dataId + scaleId)).toEqual([
    '%d%s',
    '%rd%rs',
    '%rd%s',
  ]);
  expect(open(session, '%rd', 64, '%rs').contents.source).toMatchObject({ kind: 'chosen', name: '%d', largest: 7 });
  // Paired with another block's scale, the data no longer stands for its originals.
  const mismatched = open(session, '%rd', 64, '%s').contents;
  expect([mismatched.source.kind, mismatched.elements[0].original]).toEqual(['computed', undefined]);
});

it('follows a packed value through a move', () => {
  const session = start(`${PACK}\n${reverse('%r', '%p', `tensor<4x32x${MX}>`)}`);
  expect(open(session, '%r', 96).contents.elements[0]).toMatchObject({ original: 6.5, loss: 'clipped' });
});

it('says where a scale that nothing chose comes from', () => {
  const scales = `%s = "tosa.const"() <{values = dense<2.0> : tensor<4x1xf8E8M0FNU>}> : () -> tensor<4x1xf8E8M0FNU>`;
  const session = start(`${scales}\n${restore('%y', '%d', '%s')}`, `%d: tensor<4x32xf4E2M1FN>, %p: tensor<32x${MX}>`);
  expect(open(session, '%d').contents).toMatchObject({ scaleCode: 128, source: { kind: 'constant', name: '%s' } });
  expect(open(session, '%p').contents.source).toMatchObject({ kind: 'argument', name: '%p' });
});

it('lays the blocks of an image out by pixel', () => {
  const session = start('', `%p: tensor<1x5x6x32x${MX}>`);
  const { grid, rowRank } = query(session, 'blockMap', { dataId: '%p', scaleId: null, measure: 'scale' });
  expect([grid.rows, grid.columns, rowRank]).toEqual([5, 6, 2]);
});

it('opens the block that answers to the selection', () => {
  const session = start(`${SPLIT}\n${restore('%y', '%d', '%s')}`);
  const blocks = [open(session, '%s', 2), open(session, '%x', 40), open(session, '%y', 127)];
  expect(blocks.map(({ contents }) => contents.block)).toEqual([2, 1, 3]);
  expect(open(start(ROWS), '%x')).toBeNull();
});
