// How time and memory follow the size of the work.
import { bestOf, milliseconds } from '../figures';
import type { Figure } from '../figures';
import type { Playground } from '../playground';
import { peakMemory } from '../processes';
import { lines, opChain } from '../programs';
import { withWorkers } from '../workers';

interface Growth {
  readonly what: string;
  readonly size: number;
  readonly source: (size: number) => string;
  /** Each unit of its size is an error. */
  readonly isFaulty?: boolean;
}

const SMALL = 'tensor<4xf32>';
const inFunction = (body: string, inputs = ''): string => `func.func @main(${inputs}) {\n${body}\nreturn\n}\n`;
const smallFunction = (name: string, result = SMALL): string =>
  `func.func @${name}(%x: ${SMALL}) {\n%y = tosa.abs %x : (${SMALL}) -> ${result}\nreturn\n}`;

function elements(size: number): string {
  const [wide, narrow] = [`tensor<${size}xf32>`, `tensor<${size}xf8E4M3FN>`];
  return inFunction(`%y = arith.mulf %x, %x : ${wide}\n%z = tosa.cast %y : (${wide}) -> ${narrow}`, `%x: ${wide}`);
}

function literal(size: number): string {
  const numbers = Array.from({ length: size }, (_, i) => Math.sin(i).toFixed(5));
  return inFunction(`%c = arith.constant dense<[${numbers.join(', ')}]> : tensor<${size}xf32>`);
}

const GROWTHS: readonly Growth[] = [
  { what: 'ops', size: 5000, source: opChain },
  { what: 'elements', size: 1_000_000, source: elements },
  { what: 'literal elements', size: 200_000, source: literal },
  {
    what: 'called functions',
    size: 2000,
    source: (size) =>
      inFunction(
        lines(size, (i) => `call @f${i}(%x) : (${SMALL}) -> ()`),
        `%x: ${SMALL}`,
      ) + lines(size, (i) => smallFunction(`f${i}`)),
  },
  { what: 'splits', size: 2000, source: (size) => lines(size, () => `${smallFunction('f')}\n// -----`) },
  {
    what: 'errors',
    size: 2000,
    source: (size) => lines(size, (i) => smallFunction(`f${i}`, 'tensor<5xf32>')) + inFunction(''),
    isFaulty: true,
  },
];

const FACTOR = 10;
const MOST_GROWTH = 12;
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(0)} MB`;

export async function* growth(playground: Playground): AsyncGenerator<Figure> {
  const idle = peakMemory(inFunction(''));
  for (const { what, size, source, isFaulty = false } of GROWTHS) {
    const texts = [source(size), source(FACTOR * size)] as const;
    const [before, after] = await withWorkers(playground, (workers) => {
      const edit = async (text: string, errors: number): Promise<number> =>
        (await workers.inspect(text, isFaulty ? errors : 0)) + (await workers.run(text));
      return bestOf(2, [() => edit(texts[0], size), () => edit(texts[1], FACTOR * size)]);
    });
    const [less, more] = texts.map((text) => peakMemory(text, Number(isFaulty)) - idle) as [number, number];
    yield {
      work: `${FACTOR} times ${size.toLocaleString('en')} ${what}`,
      ours: `${milliseconds(before)} to ${milliseconds(after)}; ${megabytes(less)} to ${megabytes(more)}`,
      ratio: `${(after / before).toFixed(1)}x; ${(more / less).toFixed(1)}x`,
      target: `time and memory at most ${MOST_GROWTH}x`,
      met: after / before <= MOST_GROWTH && more / less <= MOST_GROWTH,
    };
  }
}

const MOST_BYTES_AN_ELEMENT = 1.25;

export function tensorMemory(): Figure[] {
  const count = 2 ** 26;
  const type = (element: string): string => `tensor<${count}x${element}>`;
  const ops = [
    `%fp8 = arith.constant dense<1.5> : ${type('f8E4M3FN')}`,
    `%fp6 = arith.truncf %fp8 : ${type('f8E4M3FN')} to ${type('f6E2M3FN')}`,
    `%fp4 = arith.truncf %fp6 : ${type('f6E2M3FN')} to ${type('f4E2M1FN')}`,
  ];
  const bytes = (peakMemory(inFunction(ops.join('\n'))) - peakMemory(inFunction(''))) / (ops.length * count);
  return [
    {
      work: 'Memory for fp8, fp6 and fp4 tensors',
      ours: `${bytes.toFixed(2)} bytes an element`,
      target: `about 1 (at most ${MOST_BYTES_AN_ELEMENT})`,
      met: bytes <= MOST_BYTES_AN_ELEMENT,
    },
  ];
}

/** Each sum takes 10 MB, and is dead once the next is made. */
export function chainMemory(): Figure {
  const [type, most] = ['tensor<2500000xf32>', 300];
  const adds = lines(600, (i) => `%v${i + 1} = tosa.add %v${i}, %v0 : (${type}, ${type}) -> ${type}`);
  const megabytes = peakMemory(inFunction(adds, `%v0: ${type}`)) / 1e6;
  const ours = `${megabytes.toFixed(0)} MB`;
  return { work: 'Memory for 600 adds of 10 MB', ours, target: `under ${most} MB`, met: megabytes < most };
}
