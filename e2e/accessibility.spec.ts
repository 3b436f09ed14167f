import { axeFaults, editorText, expect, openExample, showPanel, test } from './playground';

/** What each panel shows once it has finished, for the first example. */
const PANELS = {
  Values: 'Why this number?',
  Formats: 'Smallest normal',
  Blocks: 'has the scale',
  Scaling: 'Expansion after',
  Compare: 'NVFP4',
  Target: 'Smallest target',
};

async function* finishedPanels(page) {
  await openExample(page, 'mxfp4-round-trip');
  await expect(editorText(page)).toContainText('%packed');
  for (const [name, text] of Object.entries(PANELS)) {
    await expect(await showPanel(page, name)).toContainText(text);
    yield name;
  }
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds no serious fault in any panel in the ${colorScheme} theme`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    for await (const panel of finishedPanels(page)) {
      expect.soft(await axeFaults(page), panel).toEqual([]);
    }
  });
}

test('nothing scrolls sideways on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  for await (const panel of finishedPanels(page)) {
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), panel).toBe(390);
  }
});
