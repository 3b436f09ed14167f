// The example classifier. Its tensors are a file of the site, which every copy of the playground has.
import type { DocumentSeed } from '../../state/document';
import type { BroughtData } from '../../state/views/data';
import source from './digits.mlir?raw';
import tensors from './tensors.json';

type Name = keyof typeof tensors;

function stored(name: Name): BroughtData {
  const { offset: _offset, ...tensor } = tensors[name];
  return { ...tensor, origin: `digits.safetensors › ${name}` };
}

/** Where each tensor's bytes lie in the file, by their hash. */
export const DIGITS_PLACES: ReadonlyMap<string, readonly [start: number, end: number]> = new Map(
  Object.values(tensors).map(({ sha256, offset, byteLength }) => [sha256, [offset, offset + byteLength]]),
);

const weightNames = (Object.keys(tensors) as Name[]).filter((name) => name !== 'images' && name !== 'labels');

export const DIGITS = {
  source,
  release: 'llvm-2026-07',
  weights: weightNames.map((name) => ({ ...stored(name), name, origin: 'digits.safetensors' })),
  inputs: {
    arguments: [
      {
        functionId: 'classify',
        name: '%images',
        source: { kind: 'data', ...stored('images') },
        shape: null,
        edits: [],
      },
    ],
  },
  panel: 'model',
  selection: { valueId: '%last' },
  views: { model: { labels: stored('labels') } },
} satisfies DocumentSeed;
