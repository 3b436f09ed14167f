import { readFile } from 'node:fs/promises';
import { expect, openExample, openSource, replaceText, showPanel, statusLine, test } from './playground';

async function copyMarkdown(page) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('Link copied')).toBeVisible();
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await expect(page.getByLabel('Copied')).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function saveFigure(page, title, kind) {
  await page.getByRole('button', { name: `Save figure: ${title}` }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: `Save as ${kind}` }).click();
  return readFile(await (await downloading).path());
}

/** Parses an SVG file as a viewer would, having checked that it refers to nothing outside itself. */
function readSvg(page, file) {
  const text = file.toString();
  expect(text).not.toMatch(/var\(|currentcolor|class=|foreignObject|href="(?!data:)|NaN"/i);
  return page.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return {
      isWellFormed: !parsed.querySelector('parsererror'),
      texts: [...parsed.querySelectorAll('text')].map(({ textContent }) => textContent),
      background: parsed.querySelector('rect').getAttribute('fill'),
    };
  }, text);
}

test('Markdown holds the snippet, verdict, results and link', async ({ page }) => {
  const source = '// ````\nfunc.func @f() -> f16 { %0 = arith.constant 0.1 : f16 return %0 : f16 }';
  await openSource(page, source);
  const markdown = await copyMarkdown(page);
  expect(markdown).toContain(`\`\`\`\`\`mlir\n${source}\n\`\`\`\`\`\n`);
  expect(markdown).toContain('**Verified** (release `llvm-2026-07`, no target).');
  expect(markdown).toContain('| `%0` | `f16` | 0.1 |');
  await page.goto('about:blank');
  await page.goto(/\[Open in Narrowcast\]\(<(.*)>\)/.exec(markdown)[1]);
  await expect(statusLine(page)).toContainText('Ran @f');
});

test('Markdown of broken text gives its error, and no results of an older text', async ({ page }) => {
  await openExample(page, 'scale-readings');
  await replaceText(page, 'func.func @f() -> f32 { return %missing : f32 }');
  const markdown = await copyMarkdown(page);
  expect(markdown).toContain('**1 error**');
  expect(markdown).toMatch(/^1:\d+: error: use of undeclared SSA value name/m);
  expect(markdown).not.toContain('| Result |');
});

test('Markdown gives a failure that follows more expected errors than it lists', async ({ page }) => {
  const met =
    'func.func @f(%a: f32) {\n// expected-error@+1 {{cast incompatible}}\n%0 = arith.extf %a : f32 to f16\nreturn\n}';
  await openSource(page, `${met}\n// -----\n`.repeat(20) + 'func.func @g() -> f32 { return %missing : f32 }');
  expect(await copyMarkdown(page)).toMatch(/^121:\d+: error: use of undeclared SSA value name/m);
});

test('a chart is saved as an SVG with its title and legend, in the colours of the theme', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await openExample(page, 'scale-readings');
  const file = await saveFigure(page, 'Error of scaling_truncf', 'SVG');
  const { isWellFormed, texts, background } = await readSvg(page, file);
  expect(isWellFormed).toBe(true);
  expect(background).toBe('rgb(22,25,31)');
  expect(texts[0]).toBe('Error of scaling_truncf under each reading (f32, f4E2M1FN, f32 scale)');
  expect(texts.join('\n')).toMatch(/^value \(.*^exponent \(.*^nearest \(.*^scale \(logarithmic\)/ms);
});

test('a bit layout is saved with its bits and the names of its fields', async ({ page }) => {
  await openExample(page, 'scale-readings');
  await showPanel(page, 'Formats');
  const { texts } = await readSvg(page, await saveFigure(page, 'Bit layout of f8E4M3FN', 'SVG'));
  expect(texts.join('')).toContain('0sign1000exponent= 8101mantissa= 5');
});

test('a grid of numbers is saved with its figures', async ({ page }) => {
  await openExample(page, 'scale-readings');
  await showPanel(page, 'Values');
  await page.getByRole('radio', { name: 'Numbers' }).click();
  await expect(page.getByRole('gridcell')).toHaveCount(3);
  const { texts } = await readSvg(page, await saveFigure(page, 'Elements of %narrow', 'SVG'));
  expect(texts.join(' ')).toContain('1.5 3 0.5');
});

test('a heat map is saved with its cells, as SVG and as an opaque PNG', async ({ page }) => {
  await openExample(page, 'mxfp4-round-trip');
  const svg = await saveFigure(page, 'Heat map of %packed', 'SVG');
  expect((await readSvg(page, svg)).isWellFormed).toBe(true);
  expect(svg.toString()).toMatch(/<image [^>]*data:image\/png/);
  expect(svg.toString()).toContain('<linearGradient');

  const png = await saveFigure(page, 'Heat map of %packed', 'PNG');
  const { isOpaque, colourful } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    return {
      isOpaque: pixels.every((pixel) => pixel >>> 24 === 255),
      colourful: pixels.filter((pixel) => Math.abs((pixel & 255) - ((pixel >>> 16) & 255)) > 40).length / pixels.length,
    };
  }, png.toString('base64'));
  expect(isOpaque).toBe(true);
  expect(colourful).toBeGreaterThan(0.03);
});
