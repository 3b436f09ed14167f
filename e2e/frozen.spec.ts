// Links, document files and saved work as each format version really wrote them. The files in frozen/ are never edited or removed.
import { readFileSync } from 'node:fs';
import { gunzipSync, inflateSync } from 'node:zlib';
import { expect, shareLink, statusLine, test } from './playground';

const frozen = (name) => readFileSync(`e2e/frozen/${name}`, 'utf8').trim();
const storedIn = (link) => JSON.parse(inflateSync(Buffer.from(link.split('#doc=')[1], 'base64url')).toString());
const documentIn = (link) => storedIn(link).document;

const OWN_WORK = ['Ran @negate', '[2, 1] = 100.1 (holds 104)', 'Restore pinned'];
const LINKS = {
  'v1-blocks': ['Ran @round_trip', 'The largest magnitude is ≈0.23857', '%packed[0, 0] = 0.09375'],
  'v1-target': ['The target refuses it: 4 errors', 'Smallest target: 1.1.draft, pro_fp, mxfp, int64'],
  'v1-walk-through': ['Ran @two_routes', '2 of 3', 'Reveal the answer'],
  'v1-own-work': OWN_WORK,
  'v2-plan': ['Ran @classify', '14.95 dB', '93.0% from 94.0%'],
  'v2-checkpoint': ['64×128 in MXFP4', 'MXFP4 (OCP floor) gives all 256'],
};

async function expectWhole(page, link, texts) {
  for (const text of texts) await expect(page.locator('body')).toContainText(text);
  expect(documentIn(await shareLink(page, documentIn(link).steps.length > 0))).toMatchObject(documentIn(link));
}

for (const [name, texts] of Object.entries(LINKS)) {
  test(`the link ${name} opens whole`, async ({ page }) => {
    const link = frozen(`${name}.link`);
    await page.goto(link);
    await expectWhole(page, link, texts);
  });
}

test('work saved by version 1 opens whole', async ({ page }) => {
  await page.addInitScript(
    (entries) => Object.assign(localStorage, entries),
    JSON.parse(frozen('v1-own-work.storage')),
  );
  await page.goto('');
  await expect(statusLine(page)).toContainText('Verified');
  await expectWhole(page, frozen('v1-own-work.link'), OWN_WORK);
});

/** Both versions wrote the same document, with data in an argument, a pinned run, a step and Compare. */
async function expectData(page) {
  for (const text of ['x.npy, read as f32 of shape 4', '-1 to 6.5', 'w.npy'])
    await expect(page.locator('body')).toContainText(text);
  const { document, data } = storedIn(await shareLink(page));
  const expected = storedIn(frozen('v2-data.link'));
  expect([
    document.inputs,
    document.pinned.inputs,
    document.views.compare.data,
    document.steps[0].scene.inputs,
  ]).toMatchObject([
    expected.document.inputs,
    expected.document.pinned.inputs,
    expected.document.views.compare.data,
    expected.document.inputs,
  ]);
  expect(new Set(data)).toEqual(new Set(expected.data));
}

async function openFile(page, buffer) {
  await page.getByLabel('File to open').setInputFiles({ name: 'shared', mimeType: 'application/octet-stream', buffer });
}

/** Runs in the page, before the playground does. */
function restoreDatabase(stores) {
  const opening = indexedDB.open('narrowcast', 1);
  opening.addEventListener('upgradeneeded', () => {
    for (const [name, records] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(name);
      for (const [key, value] of Object.entries(records))
        store.put(name === 'data' ? new Blob([Uint8Array.from(value)]) : value, key);
    }
  });
  opening.addEventListener('success', () => opening.result.close());
}

const WITH_DATA = {
  'v1-data.link': (page, link) => page.goto(link),
  'v2-data.link': (page, link) => page.goto(link),
  'v1-data.file': (page, text) => page.goto('').then(() => openFile(page, Buffer.from(text))),
  'v2-data.file': (page, text) => page.goto('').then(() => openFile(page, Buffer.from(text))),
  'v1-data.storage': (page, json) =>
    page.addInitScript((entries) => Object.assign(localStorage, entries), JSON.parse(json)).then(() => page.goto('')),
  'v2-data.database': (page, json) => page.addInitScript(restoreDatabase, JSON.parse(json)).then(() => page.goto('')),
};

for (const [name, open] of Object.entries(WITH_DATA)) {
  test(`${name} opens with all its data`, async ({ page }) => {
    await open(page, frozen(name));
    await expectData(page);
  });
}

test("version 2's link to large data asks for it, and its archive holds it", async ({ page }) => {
  const link = frozen('v2-large-data.link');
  await page.goto(link);
  await expect(page.locator('body')).toContainText('Missing data: large.npy');
  await openFile(page, gunzipSync(readFileSync('e2e/frozen/v2-large-data.file.gz')));
  await expectWhole(page, link, ['-7 to 7']);
});
