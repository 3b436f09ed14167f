import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { heldData } from '../../workers/data-by-hash';
import { sha256Of } from '../../workers/sha256';
import { createDocument } from '../document';
import { UnreadableError } from '../stored';
import { linkAt, readFragment } from './fragment';

const fragmentOf = async (shared) => new URL((await linkAt('https://example.org/', shared)).href).hash;
const packed = (text) => `#doc=${deflateSync(text).toString('base64url')}`;
const document = createDocument({
  source: '// é → 数\r\n%0 = arith.constant 1.0 : f32\n',
  release: 'llvm-22',
  scaleReading: 'exponent',
  panel: 'scaling',
  selection: { valueId: '%0', element: 7 },
});

describe('links', () => {
  it('reopen the same document, using only characters that are safe in a URL', async () => {
    const fragment = await fragmentOf(document);
    expect(fragment).toMatch(/^#doc=[\w-]+$/);
    expect(await readFragment(fragment)).toEqual(document);
  });

  it('carry small data, and name large data by its hash', async () => {
    const pieces = [100, 2_000_000].map((byteLength) => {
      const bytes = createHash('shake128', { outputLength: byteLength }).digest();
      heldData.set(sha256Of(bytes), new Blob([bytes]));
      return { sha256: sha256Of(bytes), byteLength, origin: 'x', shape: [byteLength], format: 'i8' };
    });
    const kernel = { kind: 'cast', element: 'f16', output: pieces[1], scales: pieces[0] };
    const shared = createDocument({ source: '', views: { compare: { kernel } } });
    const { href, leftOut } = await linkAt('https://example.org/', shared);
    expect(leftOut).toEqual([pieces[1]]);
    heldData.clear();
    expect(await readFragment(new URL(href).hash)).toEqual(shared);
    expect([...heldData.keys()]).toEqual([pieces[0].sha256]);
  });

  it('can be written by hand', async () => {
    expect((await readFragment(`#src=${encodeURIComponent('%0 = a + b')}`)).source).toBe('%0 = a + b');
    expect((await readFragment('#example=resize')).source).toContain('tosa.resize');
    expect(await readFragment('')).toBeUndefined();
  });

  it('name a step, counted from 1', async () => {
    const fragment = await fragmentOf(
      createDocument({ source: 'a', steps: [{ title: 'A' }, { title: 'B', source: 'b' }] }),
    );
    expect(await readFragment(fragment)).toMatchObject({ step: 0, source: 'a' });
    expect(await readFragment(`${fragment}&step=2`)).toMatchObject({ step: 1, source: 'b' });
    expect((await readFragment('#lesson=ties-to-even&step=2')).step).toBe(1);
  });

  it.each([
    ['#lesson=constructor', 'there is no lesson "constructor"'],
    ['#lesson=ties-to-even&step=0', 'no step "0"'],
    ['#lesson=ties-to-even&step=two', 'no step "two"'],
    [packed(JSON.stringify({ version: 1, document: { ...document, step: 1 } })), 'its step is not valid'],
    [packed(JSON.stringify({ version: 2, document, data: ['%'] })), 'its data is damaged'],
    ['#example=nope', 'there is no example "nope"'],
    ['#src=%x', 'not percent-encoded'],
    ['#elsewhere', 'not of a form'],
    ['#doc=', 'damaged'],
    [packed('[1]'), 'holds no Narrowcast document'],
    [packed('{"version":99,"document":{}}'), 'newer version'],
    [packed(JSON.stringify({ version: 1, document: { ...document, release: 'llvm-3' } })), 'its release is not valid'],
  ])('say what is wrong with %#', async (fragment, reason) => {
    await expect(readFragment(fragment)).rejects.toThrow(reason);
  });

  it('refuse to inflate past the limit', async () => {
    await expect(readFragment(packed(Buffer.alloc(40 * 2 ** 20, ' ')))).rejects.toThrow('limit of 32 MB');
  });

  it('never open as another document when cut short or changed', async () => {
    const fragment = await fragmentOf(document);
    const place = fc.integer({ min: 6, max: fragment.length - 3 });
    const damage = fc.asyncProperty(place, fc.boolean(), async (at, isCut) => {
      const damaged =
        fragment.slice(0, at) + (isCut ? '' : (fragment[at] === 'A' ? 'B' : 'A') + fragment.slice(at + 1));
      const outcome = await readFragment(damaged).catch((error) => error);
      if (!(outcome instanceof UnreadableError)) expect(outcome).toEqual(document);
    });
    await fc.assert(damage, { seed: 1, numRuns: 100 });
  });
});
