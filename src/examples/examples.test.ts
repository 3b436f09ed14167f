import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { EXAMPLES } from '.';
import { Session, inspect } from '../engine/api';
import { createDocument } from '../state/document';
import { DIGITS_DATA } from './digits/testing';

it.each(EXAMPLES)('$id verifies and runs, and has the value that it selects', ({ document: seed }) => {
  const document = createDocument(seed);
  const { problems, functions, older } = inspect({
    ...document,
    target: seed.target ? { kind: 'none' } : document.target,
  });
  expect(problems.filter(({ expected }) => !expected)).toHaveLength(older ? 1 : 0);
  for (const { id } of functions.filter(({ sound }) => sound)) {
    expect(new Session({ ...document, functionId: id }, DIGITS_DATA).report.status).toBe('returned');
  }
  const { values } = new Session({ ...document, functionId: document.selection.functionId }, DIGITS_DATA).report;
  expect([null, ...values.map(({ id }) => id)]).toContain(document.selection.valueId);
});

it('keeps every published id', () => {
  const published = [
    'mxfp4-round-trip',
    'scale-readings',
    'half-precision-pooling',
    'resize',
    'block-scaled-constants',
    'draft-ops',
    'elided-weights',
    'scaled-matmul-in-linalg',
    'test-program',
    'older-tosa',
    'fp4-by-hand',
    'long-fp8-sum',
    'digits',
    'a-format',
    'gemm-mismatch',
    'quantized-checkpoint',
  ];
  expect(EXAMPLES.map(({ id }) => id)).toEqual(expect.arrayContaining(published));
});

it("has the classifier's tensors under the hashes that links name", () => {
  for (const [sha256, bytes] of DIGITS_DATA) expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
});
