// Tensors in files and in pasted text. Strings here hold a byte in each character.
import { strict as assert } from 'node:assert';
import { zipSync } from 'fflate';
import { DataError, memorySource, openDataFile } from '../../src/engine/api';
import { Checkpoint } from '../../src/engine/api/checkpoint';
import { READINGS } from '../../src/engine/data';
import { GGML_TYPES } from '../../src/engine/data/checkpoint/ggml-blocks';
import { ggufOf, safetensorsOf } from '../../src/engine/data/checkpoint/testing';
import { elementCount } from '../../src/engine/ir';
import type { Dice } from '../mutate/dice';
import { accepts } from './kind';
import type { Kind } from './kind';
import { mutateBytes, mutateJson, mutateText } from './mutations';

const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1');
const lengthOf = ({ length }: string, bytes: number): string =>
  String.fromCharCode(length & 0xff, (length >> 8) & 0xff).padEnd(bytes, '\0');
const VALUES = Buffer.from(Float64Array.of(1, -2.5, 0, NaN, 1e300, 6).buffer).toString('latin1');

/** Either the header is changed and its length kept right, or the finished file is damaged. */
function damaged(header: string, build: (header: string) => string, change: typeof mutateText, dice: Dice): Buffer {
  return bytesOf(dice.below(2) === 0 ? build(change(header, dice)) : mutateBytes(build(header), dice));
}

function npyHeader(dice: Dice): string {
  const descr = dice.pick('<f4 >f2 <f8 |u1 <i8 |b1 <V1 <V2 <f1'.split(' '));
  const shape = dice.pick(['2, 3', '6,', '', '1, 2, 3']);
  return `{'descr': '${descr}', 'fortran_order': ${dice.pick(['False', 'True'])}, 'shape': (${shape}), }\n`;
}

const npyFile = (header: string): string => `\x93NUMPY\x01\0${lengthOf(header, 2)}${header}${VALUES}`;
const npy = (dice: Dice): Buffer => damaged(npyHeader(dice), npyFile, mutateText, dice);

function npz(dice: Dice): Uint8Array {
  const isMemberDamaged = dice.below(3) === 0;
  const member = isMemberDamaged ? npy(dice) : bytesOf(npyFile(npyHeader(dice)));
  const archive = zipSync({ 'a.npy': member, 'b.npy': [member, { level: 0 }] }, { mtime: '2020-01-01T00:00', mem: 0 });
  return isMemberDamaged ? archive : bytesOf(mutateBytes(Buffer.from(archive).toString('latin1'), dice));
}

const CHECKPOINT_HEADER = JSON.stringify({
  __metadata__: { format: 'pt' },
  half: { dtype: 'BF16', shape: [2, 2], data_offsets: [0, 8] },
  four: { dtype: 'F4', shape: [4], data_offsets: [8, 10] },
  bytes: { dtype: 'U8', shape: [1, 6], data_offsets: [10, 16] },
  wide: { dtype: 'F64', shape: [4], data_offsets: [16, 48] },
});

const safetensors = (dice: Dice): Buffer =>
  damaged(CHECKPOINT_HEADER, (header) => lengthOf(header, 8) + header + VALUES, mutateJson, dice);

const PASTED = [
  'tensor([[1.5, -2e3], [nan, 4]], dtype=torch.float16)',
  'array([[ 1, -2],\n       [ 3,  4]], dtype=int8)',
  '[[0.5 1. ]\n [inf 2.5e-3]]\n',
  'dense<[[1.0, 0x7FC00000], [3.0, 4.0]]> : tensor<2x2xf32>',
  'Weights\na;b\n"1,5";2\n3;0x4\n',
  '38 b9 40 07\n',
  'w,note\n192,ok\n-56,\n',
  ',0,1\r\n0,1.5,2\r\n1,3,4',
  '# saved\n1.0e+00\t2.0e+00\n0x1.8p1\t-4\n',
];

const numbers = (dice: Dice): string => mutateText(dice.pick(PASTED), dice);

const use: Kind['use'] = (input, dice) =>
  accepts(async () => {
    const file = await openDataFile(memorySource(input));
    const { name, types } = dice.pick(await file.list());
    const type = dice.pick([undefined, dice.pick(['f8E4M3FN', ...types])]);
    const readings = Object.values(READINGS).flatMap((pair) => (dice.below(6) === 0 ? [dice.pick([...pair])] : []));
    const format = dice.pick([undefined, 'f4E2M1FN', 'f8E8M0FNU', 'bf16', 'f64', 'i8']);
    const { tensor } = (await file.load({ name, type, readings }))({ format, count: dice.pick([undefined, 2, 4, 6]) });
    assert.equal(tensor.codes.length, elementCount(tensor.shape));
  }, DataError);

const some = (length: number): Uint8Array => Uint8Array.from({ length }, (_, i) => i * 37);

const QUANTIZED = Buffer.from(
  safetensorsOf({
    a_blocks: ['U8', [2, 1, 16], some(32)],
    a_scales: ['U8', [2, 1], some(2)],
    b: ['U8', [2, 8], some(16)],
    b_scale: ['F8_E4M3', [2, 1], some(2)],
    b_scale_2: ['F32', [], some(4)],
    c: ['F8_E4M3', [2, 4], some(8)],
    c_scale_inv: ['F32', [1, 1], some(4)],
    d: ['I8', [2, 4], some(8)],
    d_scale: ['BF16', [2, 1], some(4)],
    d_zero_point: ['I8', [2, 1], some(2)],
  }),
).toString('latin1');

function quantized(dice: Dice): Buffer {
  const end = QUANTIZED.indexOf('}}') + 2;
  return damaged(
    QUANTIZED.slice(8, end),
    (header) => lengthOf(header, 8) + header + QUANTIZED.slice(end),
    mutateJson,
    dice,
  );
}

function gguf(dice: Dice): Buffer {
  const [type, { length, bytes }] = dice.pick([...GGML_TYPES]);
  const file = ggufOf({ w: [type, [1, length], some(bytes)], v: [30, [2], some(4)] });
  return bytesOf(mutateBytes(Buffer.from(file).toString('latin1'), dice));
}

const shardIndex = (dice: Dice): string =>
  mutateJson(JSON.stringify({ weight_map: { a_blocks: 'shard', a_scales: 'shard', b: 'other' } }), dice);

const useCheckpoint: Kind['use'] = (input, dice) =>
  accepts(async () => {
    const source = {
      ...memorySource(input),
      sibling: (name: string) => Promise.resolve(name === 'shard' ? memorySource(bytesOf(QUANTIZED)) : undefined),
    };
    const checkpoint = await Checkpoint.open([source]);
    for await (const { figures, problem } of checkpoint.measure(['nvfp4']))
      assert.equal(figures.length, problem === undefined ? 1 : 0);
    if (checkpoint.quantizedNames.length === 0) return;
    const name = dice.pick(checkpoint.quantizedNames);
    const { shape } = await checkpoint.inside(name, checkpoint);
    await checkpoint.block(name, dice.below(4), checkpoint);
    assert.equal(
      (await (await openDataFile(source)).read({ name, readings: ['decoded'] })).tensor.codes.length,
      elementCount(shape),
    );
  }, DataError);

export const DATA_KINDS = {
  quantized: { mutant: quantized, use: useCheckpoint },
  gguf: { mutant: gguf, use: useCheckpoint },
  shards: { mutant: shardIndex, use: useCheckpoint },
  npy: { mutant: npy, use },
  npz: { mutant: npz, use },
  safetensors: { mutant: safetensors, use },
  numbers: { mutant: numbers, use },
} satisfies Record<string, Kind>;
