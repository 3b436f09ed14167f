// Diff on every input of a function of 30 ops, against a copy that computes its last step in another way.
import { diff } from '../../src/engine/api/library';
import { bestOf, within } from '../figures';
import type { Figure } from '../figures';
import { timed } from './models';

const OPS = 30;
const STEPS = ['addf', 'mulf', 'maximumf', 'subf', 'minimumf'];

/** Swapped operands keep the two sides from sharing any step. */
function chain(parameters: string, first: string, isSwapped: boolean): string {
  const steps = Array.from({ length: OPS - 1 }, (_, i) => {
    const op = STEPS[i % STEPS.length]!;
    const operands = [`%v${i}`, '%x'];
    return `%v${i + 1} = arith.${op} ${(isSwapped && op !== 'subf' ? operands.toReversed() : operands).join(', ')} : f16`;
  });
  return `func.func @f(${parameters}) -> f16 {\n%v0 = ${first}\n${steps.join('\n')}\nreturn %v${OPS - 1} : f16\n}`;
}

const SPACES = [
  { bits: 16, parameters: '%x: f16', first: 'arith.negf %x : f16', most: 100 },
  { bits: 24, parameters: '%x: f16, %y: f8E4M3FN', first: 'arith.extf %y : f8E4M3FN to f16', most: 5000 },
];

export async function* diffRows(): AsyncIterable<Figure> {
  for (const { bits, parameters, first, most } of SPACES) {
    const prove = (): void => {
      const [line] = diff(chain(parameters, first, false), chain(parameters, first, true)).lines;
      if (line?.verdict !== 'same' || line.tried !== 2 ** bits)
        throw new Error(`Diff of 2^${bits} inputs proved nothing`);
    };
    const [time] = await bestOf(3, [() => timed(prove)]);
    yield within(`Diff, 2^${bits} inputs of ${OPS} ops`, time, most);
  }
}
