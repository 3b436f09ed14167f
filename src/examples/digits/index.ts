// The example classifier. Its tensors are a file of the site, which every copy of the playground has.
import type { DataRef } from '../../engine/api';
import type { DocumentSeed } from '../../state/document';
import type { BroughtData } from '../../state/views/data';
import source from './digits.mlir?raw';
import files from './files.json';
import tensors from './tensors.json';

type Name = keyof typeof tensors;

function stored(name: Name): BroughtData {
  const { offset: _offset, ...tensor } = tensors[name];
  return { ...tensor, origin: `digits.safetensors › ${name}` };
}

export type ExampleFile = keyof typeof files;

const FILE_NAMES = Object.keys(files) as ExampleFile[];

/** Where the bytes of each hash lie: a whole file, or one tensor of it. */
export const EXAMPLE_DATA = new Map<string, readonly [file: ExampleFile, start: number, end: number]>([
  ...FILE_NAMES.map((name) => [files[name].sha256, [name, 0, files[name].byteLength]] as const),
  ...Object.values(tensors).map(
    ({ sha256, offset, byteLength }) => [sha256, ['digits.safetensors', offset, offset + byteLength]] as const,
  ),
]);

const wholeFile = (origin: ExampleFile): DataRef => ({ ...files[origin], origin });

export const DIGITS_CHECKPOINT = {
  files: [wholeFile('digits-quantized.safetensors')],
  originals: [wholeFile('digits.safetensors')],
};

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
