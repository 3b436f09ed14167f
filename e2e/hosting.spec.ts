import { once } from 'node:events';
import { appendFileSync, cpSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { editorText, expect, replaceText, showPanel, statusLine, test as base } from './playground';

/** A copy of the build, on a server of its own, under a sub-path. */
const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  site: async ({}, provide, { outputDir }) => {
    const folder = `${outputDir}/tools/narrowcast`;
    cpSync('dist/app', folder, { recursive: true });
    const server = createServer(sirv(outputDir, { dev: true })).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const close = () => server.close().closeAllConnections();
    await provide({ folder, close, url: `http://127.0.0.1:${server.address().port}/tools/narrowcast/` });
    close();
  },
});
test.use({ serviceWorkers: 'allow' });

async function visitUntilKept(page, url) {
  await page.goto(url);
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 45_000 })
    .toBe('activated');
}

test('under a sub-path, it works offline after one visit', async ({ page, site }) => {
  await visitUntilKept(page, site.url);
  site.close();
  await page.goto('about:blank');
  await page.goto(`${site.url}#example=half-precision-pooling`);
  await expect(statusLine(page)).toContainText('Ran @average_of_ones');
  await expect(editorText(page)).toContainText('avg_pool2d');
  await expect((await showPanel(page, 'Scaling')).locator('.recharts-line')).toHaveCount(3);
});

test('under a sub-path, a page of another origin can embed it', async ({ page, site }) => {
  const blog = createServer((_, response) =>
    response
      .setHeader('Content-Type', 'text/html')
      .end(`<iframe src="${site.url}?embed#example=digits" width="700" height="600"></iframe>`),
  ).listen(0, '127.0.0.1');
  await once(blog, 'listening');
  try {
    await page.goto(`http://127.0.0.1:${blog.address().port}/`);
    const frame = page.frameLocator('iframe');
    await expect(frame.getByRole('region', { name: 'Figures of the plan' })).toContainText('14.95 dB');
    await expect(frame.getByRole('tab', { name: 'Compare' })).toBeInViewport({ ratio: 1 });
    await expect(frame.getByRole('link', { name: 'Open in the playground' })).toHaveAttribute(
      'href',
      new RegExp(`^${site.url}#doc=`),
    );
  } finally {
    blog.close().closeAllConnections();
  }
});

test('an update waits for the user and loses no work', async ({ page, site }) => {
  test.slow();
  await visitUntilKept(page, site.url);
  await replaceText(page, 'func.func @mine() { return }');
  appendFileSync(`${site.folder}/sw.js`, '\n// a newer build');
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  const reloaded = page.waitForEvent('load');
  await page.getByRole('button', { name: 'Update', exact: true }).click();
  await reloaded;
  await expect(statusLine(page)).toContainText('Ran @mine');
});

test('the page runs no script but its own', async ({ page }) => {
  await page.goto('');
  await expect(page.addScriptTag({ content: 'document.title = "changed"' })).rejects.toThrow(/Content Security Policy/);
});
