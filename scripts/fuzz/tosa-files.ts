// The .tosa fixtures, damaged in place so that most of their offsets stay good.
import { readFileSync } from 'node:fs';
import { DataError, openTosaFile, run } from '../../src/engine/api';
import type { Dice } from '../mutate/dice';
import { accepts } from './kind';
import type { Kind } from './kind';

const ORIGINALS = ['flow', 'layer', 'offsets'].map((name) =>
  readFileSync(new URL(`../../src/engine/data/tosa-file/fixtures/${name}.tosa`, import.meta.url)),
);

function mutant(dice: Dice): Buffer {
  const file = Buffer.from(dice.pick(ORIGINALS));
  const anyWord = (): number => 4 * dice.below(file.length >> 2);
  for (let changes = 1 + dice.below(3); changes > 0; changes--) {
    const at = anyWord();
    const old = file.readInt32LE(at);
    const words = [
      0,
      -1,
      2 ** 31 - 1,
      dice.below(110),
      old + 1,
      old - 1,
      old + 4 * (dice.below(200) - 100),
      file.readInt32LE(anyWord()),
    ];
    if (dice.below(4) === 0) file[at + dice.below(4)] = dice.below(256);
    else file.writeInt32LE(dice.pick(words) | 0, at);
  }
  return dice.below(20) === 0 ? file.subarray(0, anyWord()) : file;
}

export const tosa: Kind = {
  mutant,
  use: (input) =>
    accepts(() => {
      const opened = openTosaFile(input);
      run(opened, { release: opened.release });
      return Promise.resolve();
    }, DataError),
};
