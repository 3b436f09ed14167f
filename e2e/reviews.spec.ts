import {
  button,
  editorText,
  expect,
  expectAccessible,
  openSource,
  replaceText,
  savedText,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const constant = (name, type) =>
  `func.func @${name}() -> ${type} { %0 = arith.constant 0.1 : ${type} return %0 : ${type} }`;
const strip = (page) => page.getByRole('region', { name: 'Notes and steps' });
const stepTitle = (page) => strip(page).getByRole('heading', { level: 2 });

async function addStep(page, fields) {
  await button(page, 'Add this view as a step').click();
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
}

test('an authored walk-through reopens from its link, with its answer hidden', async ({ page, browser }) => {
  await openSource(page, constant('half', 'f16'));
  await button(page, 'Edit notes and steps').click();
  await page.getByLabel('Document title').fill('A tenth');
  await addStep(page, { 'Step title': 'In f16', 'Question (optional)': 'What is stored?', Answer: 'A little *less*.' });
  await replaceText(page, constant('brain', 'bf16'));
  await addStep(page, { 'Step title': 'In bf16', 'Step notes': 'Fewer **mantissa** bits.' });
  await showPanel(page, 'Formats');
  await button(page, 'Update step 2').click();
  await addStep(page, { 'Step title': 'A slip' });
  await button(page, 'Delete the step').click();
  await button(page, 'Move the step up').click();
  await expect(page.getByRole('list', { name: 'Steps' }).getByRole('listitem')).toHaveText(['1. In bf16', '2. In f16']);
  await expectAccessible(page, { except: ['.monaco-editor'] });
  const link = await shareLink(page);

  const reader = await (await browser.newContext()).newPage();
  await reader.goto(link);
  await expect(reader).toHaveTitle('A tenth · Narrowcast');
  await expect(statusLine(reader)).toContainText('Ran @brain');
  await expect(strip(reader).locator('strong')).toHaveText('mantissa');
  await expect(reader.getByRole('tab', { name: 'Formats' })).toHaveAttribute('aria-selected', 'true');

  await button(reader, 'Next step').click();
  await expect(statusLine(reader)).toContainText('Ran @half');
  await reader.reload();
  await expect(statusLine(reader)).toContainText('Ran @half');
  await expect(reader.getByRole('tabpanel', { name: 'Values' })).toContainText('hidden until you reveal');
  await expect(reader.locator('body')).not.toContainText(/A little less|0\.0999|0x2E66/);
  await expectAccessible(reader, { except: ['.monaco-editor'] });
  await button(reader, 'Reveal the answer').click();
  await expect(strip(reader)).toContainText('A little less.');
  await expect(reader.getByRole('tabpanel', { name: 'Values' })).toContainText('0x2E66');
  await reader.context().close();
});

test("a reader's edit stays with its step, and resetting it can be undone", async ({ page }) => {
  await page.goto('#lesson=ties-to-even&step=2');
  await expect(strip(page)).toContainText('2 of');
  await replaceText(page, constant('mine', 'f16'));
  await button(page, 'Previous step').click();
  await expect(editorText(page)).not.toContainText('@mine');
  await page.reload();
  await button(page, 'Next step').click();
  await expect(editorText(page)).toContainText('@mine');
  await button(page, 'Reset step').click();
  await expect(editorText(page)).not.toContainText('@mine');
  await button(page, 'Undo').click();
  await expect(editorText(page)).toContainText('@mine');
});

test('a question about the verdict hides the errors too', async ({ page }) => {
  await openSource(page, 'func.func @f() { return %missing : f32 }');
  await button(page, 'Edit notes and steps').click();
  await addStep(page, { 'Question (optional)': 'Does it verify?', Answer: 'No.' });
  await page.getByLabel('Hide the verdict').check();
  await button(page, 'Done').click();
  await expect(page.locator('#root')).not.toContainText(/error|undeclared/, { useInnerText: true });
  await expect(page.locator('.squiggly-error').first()).toBeHidden();
  await button(page, 'Reveal the answer').click();
  await expect(statusLine(page)).toContainText('error');
  await expect(page.locator('.squiggly-error').first()).toBeVisible();
});

test('markup in titles and notes stays text', async ({ page }) => {
  const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
  await openSource(page, constant('f', 'f16'));
  await button(page, 'Edit notes and steps').click();
  await page.getByLabel('Document title').fill(markup);
  await addStep(page, {
    'Step title': markup,
    'Step notes': `${markup}\n\n[run](javascript:document.title=1) ![picture](icon.svg) [example](#example=resize)`,
  });
  await button(page, 'Done').click();
  await expect(strip(page).getByText(markup)).toHaveCount(3);
  await expect(strip(page)).toContainText('run picture example');
  await expect(strip(page).locator('img, b')).toHaveCount(0);
  await expect(strip(page).getByRole('link')).toHaveText(['example']);
  await button(page, 'My work').click();
  await expect(page.getByRole('menuitem', { name: markup })).toBeVisible();
  await expect(page).toHaveTitle(`${markup} · Narrowcast`);
});

test('presenter mode enlarges the type, follows the arrow keys and stays editable', async ({ page }) => {
  await page.goto('#lesson=ties-to-even');
  const sizeOf = (locator) => locator.evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));
  const [editorSize, titleSize] = [await sizeOf(editorText(page)), await sizeOf(stepTitle(page))];
  await button(page, 'Present').click();
  await expect(button(page, 'Share')).toBeHidden();
  await expect.poll(() => sizeOf(editorText(page))).toBeGreaterThan(1.3 * editorSize);
  expect(await sizeOf(stepTitle(page))).toBeGreaterThan(1.3 * titleSize);

  await page.keyboard.press('ArrowRight');
  await expect(strip(page)).toContainText('2 of');
  await showPanel(page, 'Scaling');
  await page.keyboard.press('ArrowLeft');
  await expect(strip(page)).toContainText('1 of');

  await replaceText(page, constant('live', 'f16'));
  await page.keyboard.press('ArrowRight');
  await expect(statusLine(page)).toContainText('Ran @live');
  await expect(strip(page)).toContainText('1 of');
  await statusLine(page).click();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Share')).toBeVisible();
  await expect(editorText(page)).toContainText('@live');
});

test("the embed runs in a frame, and leaves the visitor's saved work alone", async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openSource(page, constant('shown', 'f16'));
  await button(page, 'Share').click();
  await button(page, 'Copy embed code').click();
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard).toMatch(/^<iframe src="[^"]*\?embed#doc=/);
  const snippet = await clipboard();
  await page.keyboard.press('Escape');
  await replaceText(page, constant('private', 'f16'));
  await expect(statusLine(page)).toContainText('Ran @private');

  await page.goto('?embed');
  await expect(statusLine(page)).toContainText('Ran @round_trip');
  const stored = () => savedText(page);
  await expect.poll(stored).toContain('@private');
  const before = await stored();

  await context.route('**/blog.html', (route) => route.fulfill({ contentType: 'text/html', body: snippet }));
  await page.goto('blog.html');
  const frame = page.frameLocator('iframe');
  await expect(statusLine(frame)).toContainText('Ran @shown');
  await expect(button(frame, 'My work')).toBeHidden();
  await editorText(frame).click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(constant('edited', 'f16'));
  await expect(statusLine(frame)).toContainText('Ran @edited');
  const opening = context.waitForEvent('page');
  await frame.getByRole('link', { name: 'Open in the playground' }).click();
  const playground = await opening;
  await expect(statusLine(playground)).toContainText('Ran @edited');
  await expect(button(playground, 'My work')).toBeVisible();
  expect(await stored()).toBe(before);
});

test('? lists the shortcuts, except while typing', async ({ page }) => {
  await openSource(page, '// why');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Previous or next step');
  await expectAccessible(page, { except: ['.monaco-editor'] });
  await page.keyboard.press('Escape');
  await editorText(page).click();
  await page.keyboard.press('?');
  await expect(editorText(page)).toContainText('why?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeHidden();
});
