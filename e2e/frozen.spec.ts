// Links and saved work as each format version really wrote them. The files in frozen/ are never edited or removed.
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { expect, shareLink, statusLine, test } from './playground';

const frozen = (name) => readFileSync(`e2e/frozen/${name}`, 'utf8').trim();
const documentIn = (link) =>
  JSON.parse(inflateSync(Buffer.from(link.split('#doc=')[1], 'base64url')).toString()).document;

const OWN_WORK = ['Ran @negate', '[2, 1] = 100.1 (holds 104)', 'Restore pinned'];
const LINKS = {
  'v1-blocks': ['Ran @round_trip', 'The largest magnitude is ≈0.23857', '%packed[0, 0] = 0.09375'],
  'v1-target': ['The target refuses it: 4 errors', 'Smallest target: 1.1.draft, pro_fp, mxfp, int64'],
  'v1-walk-through': ['Ran @two_routes', '2 of 3', 'Reveal the answer'],
  'v1-own-work': OWN_WORK,
};

async function expectWhole(page, link, texts) {
  for (const text of texts) await expect(page.locator('body')).toContainText(text);
  expect(documentIn(await shareLink(page))).toMatchObject(documentIn(link));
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
