// The payload of a `#doc=` link: damaged itself, or sound around a changed document.
import { deflateSync } from 'node:zlib';
import { inspect } from '../../src/engine/api';
import type { ArgumentSetting } from '../../src/engine/api';
import { createDocument } from '../../src/state/document';
import { decompress } from '../../src/state/link/compressed';
import { UnreadableError, readStored, toStored } from '../../src/state/stored';
import { sha256Of } from '../../src/workers/sha256';
import { accepts } from './kind';
import type { Kind } from './kind';
import { showRun } from './mlir';
import { mutateJson, mutateText } from './mutations';

const source = `func.func @f(%x: tensor<?x2xf16>) -> tensor<?x2xf8E4M3FN> {
  %y = tosa.cast %x : (tensor<?x2xf16>) -> tensor<?x2xf8E4M3FN>
  return %y : tensor<?x2xf8E4M3FN>
}`;

const BYTES = Buffer.from('ADwAQABCAEQ=', 'base64');

const SOURCES: readonly ArgumentSetting['source'][] = [
  { kind: 'automatic' },
  { kind: 'every-code' },
  { kind: 'log-normal', center: 0, spread: 1 },
  { kind: 'data', origin: 'x.npy', shape: [2, 2], format: 'f16', sha256: sha256Of(BYTES), byteLength: BYTES.length },
];

const DOCUMENTS = SOURCES.map((values, i) =>
  JSON.stringify({
    data: [BYTES.toString('base64')],
    ...toStored(
      createDocument({
        source,
        target: {
          kind: 'chosen',
          target: { version: '1.0', level: '8k', profiles: ['pro_fp'], extensions: ['fp8e4m3'] },
          options: { strict: true, allowInvalidTypes: false, checkSignatures: true },
        },
        inputs: {
          arguments: [
            { functionId: 'f', name: '%x', source: values, shape: [2, null], edits: [{ at: [1, 0], text: '1.5' }] },
          ],
        },
        steps: i === 0 ? [{ title: 'First', question: { prompt: 'Why?', answer: 'Rounding.' } }] : [],
      }),
    ),
  }),
);

const pack = (json: string): string => deflateSync(json).toString('base64url');

export const link: Kind = {
  mutant(dice) {
    const json = dice.pick(DOCUMENTS);
    if (dice.below(8) === 0) return mutateText(pack(json), dice);
    return pack(dice.below(4) === 0 ? mutateText(json, dice) : mutateJson(json, dice));
  },
  use: (input, dice) =>
    accepts(async () => {
      const document = readStored(await decompress(input.toString()));
      inspect(document);
      showRun({ ...document, functionId: document.selection.functionId }, dice);
    }, UnreadableError),
};
