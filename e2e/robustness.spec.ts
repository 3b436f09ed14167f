import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { deflateSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { test as tolerantTest } from '@playwright/test';
import { drop, editorText, expect, openSource, replaceText, showPanel, statusLine, test } from './playground';

const constant = (name, type = 'tensor<2xi8>') =>
  `func.func @${name}() -> ${type} { %c = arith.constant dense<1> : ${type} return %c : ${type} }`;

const ENDLESS_LOOP = `func.func @f(%x: tensor<i1>) {
%r = "tosa.while_loop"(%x) ({ ^bb0(%a: tensor<i1>):
%t = "tosa.const"() {values = dense<true> : tensor<i1>} : () -> tensor<i1>
tosa.yield %t : tensor<i1> }, { ^bb0(%a: tensor<i1>): tosa.yield %a : tensor<i1> }) : (tensor<i1>) -> tensor<i1>
return }`;

const LARGE_ENDLESS_LOOP = `func.func @f(%x: tensor<1000000xf8E5M2>) {
%r = "tosa.while_loop"(%x) ({ ^bb0(%a: tensor<1000000xf8E5M2>):
%t = "tosa.const"() {values = dense<true> : tensor<i1>} : () -> tensor<i1>
tosa.yield %t : tensor<i1> }, { ^bb0(%a: tensor<1000000xf8E5M2>):
%wide = tosa.cast %a : (tensor<1000000xf8E5M2>) -> tensor<1000000xf16>
tosa.yield %a : tensor<1000000xf8E5M2> }) : (tensor<1000000xf8E5M2>) -> tensor<1000000xf8E5M2>
return }`;

const notice = (page, words) => page.getByRole('alert').filter({ hasText: words });

const COMMAND = ['--max-old-space-size=256', 'dist/cli/narrowcast.js'];

/** Runs in each worker: that of this job throws instead of answering about a function `@second`. */
function sabotage(job) {
  const post = self.postMessage.bind(self);
  self.postMessage = (message, transfers) => {
    const { functions, report } = message.value?.result ?? message.value ?? {};
    const name = functions?.[0]?.name ?? report?.functionName;
    if (self.name === job && name === 'second') reportError(new Error('out of luck'));
    else post(message, transfers);
  };
}

const doom = (page, job) =>
  page.context().route(/engine\.worker/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${sabotage.toString()})('${job}');${await response.text()}` });
  });

for (const [job, messageOf] of Object.entries({
  check: (page) => notice(page, 'could not be checked'),
  run: statusLine,
})) {
  tolerantTest(`a ${job} worker that dies is reported and restarted, and the text stays`, async ({ page }) => {
    await doom(page, job);
    await openSource(page, constant('first'));
    await replaceText(page, constant('second'));
    await expect(messageOf(page)).toContainText(/the worker stopped: .*out of luck/);
    await expect(editorText(page)).toContainText('@second');

    await replaceText(page, constant('third'));
    await expect(statusLine(page)).toContainText('Verified. Ran @third');
  });
}

/** Runs in the page: the first worker that is asked for this method dies in place of answering. */
function killOnce(method) {
  const post = Reflect.get(Worker.prototype, 'postMessage');
  Worker.prototype.postMessage = function (message, transfers) {
    if (message.path?.[0] !== method) return post.call(this, message, transfers);
    Worker.prototype.postMessage = post;
    this.terminate();
    setTimeout(() => this.dispatchEvent(new ErrorEvent('error', { message: 'out of luck' })));
  };
}

for (const { tab, method, answerIn } of [
  { tab: 'Values', method: 'query', answerIn: (panel) => panel.getByRole('heading', { name: '%c[0] = 1' }) },
  { tab: 'Scaling', method: 'measureScaling', answerIn: (panel) => panel.locator('.recharts-line').first() },
  {
    tab: 'Target',
    method: 'reportOnTarget',
    answerIn: (panel) => panel.getByRole('button', { name: /^llvm-22 Accepts/ }),
  },
  { tab: 'Compare', method: 'ask', answerIn: (panel) => panel.getByRole('button', { name: 'MXFP4 (TOSA)' }) },
]) {
  test(`a worker that dies under a question of ${tab} is reported, and asked again`, async ({ page }) => {
    await page.addInitScript(killOnce, method);
    await openSource(page, constant('mine'));
    await expect(answerIn(await showPanel(page, tab))).toBeAttached();
    await expect(notice(page, 'out of luck')).toContainText('your text is safe');
    await expect(editorText(page)).toContainText('@mine');
  });
}

async function openDataPicker(page) {
  await openSource(page, constant('mine'));
  const panel = await showPanel(page, 'Compare');
  await panel.getByRole('radio', { name: 'Paste or file' }).click();
  return [panel, panel.getByRole('textbox', { name: 'Your tensor' })];
}

test('a data worker that dies is reported, and the next read works', async ({ page }) => {
  await page.addInitScript(killOnce, 'read');
  const [panel, box] = await openDataPicker(page);
  await box.fill('1 2 3');
  await expect(panel.getByRole('alert')).toContainText('the worker stopped: out of luck');
  await expect(box).toHaveValue('1 2 3');
  await box.fill('1 2 3 4');
  await expect(panel).toContainText('Pasted text: 4 f64');
});

test('the page names each limit, and goes on working', async ({ page }) => {
  await openSource(page, 'module {'.repeat(300));
  await expect(page.getByRole('tabpanel', { name: 'Problems' })).toContainText('limit of 256 levels');
  const largest = 'tensor<67108864xi64>';
  for (const [source, limit] of [
    [constant('f', 'tensor<100000x100000xi8>'), '67108864 elements'],
    ['func.func @f() { call @f() : () -> () return }', '256'],
    [ENDLESS_LOOP, '1000000 loop iterations'],
    [LARGE_ENDLESS_LOOP, '300000000 steps'],
    [`func.func @f(%a: ${largest}, %b: ${largest}) { %c = arith.addi %a, %b : ${largest} return }`, '1 GiB'],
  ]) {
    await replaceText(page, source);
    await expect(statusLine(page)).toContainText(`limit of ${limit}`, { timeout: 45_000 });
  }
  await replaceText(page, constant('small'));
  await expect(statusLine(page)).toContainText('Ran @small');
});

test('a link that inflates enormously is refused', async ({ page }) => {
  await page.goto(`#doc=${deflateSync(Buffer.alloc(2 ** 27)).toString('base64url')}`);
  await expect(page.getByText('inflates past the limit of 32 MB')).toBeVisible();
});

test('a huge text is refused, pasted or dropped, and the work stays', async ({ page }) => {
  await openSource(page, constant('mine'));
  await editorText(page).click();
  const send = (type) =>
    page.evaluate((kind) => {
      const [text, data] = ['// huge\n'.repeat(2 ** 22 + 1), new DataTransfer()];
      if (kind === 'paste') data.setData('text/plain', text);
      else data.items.add(new File([text], 'huge.mlir'));
      const fields = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
      document.activeElement.dispatchEvent(new (kind === 'paste' ? ClipboardEvent : DragEvent)(kind, fields));
    }, type);
  await send('paste');
  await expect(notice(page, 'Nothing was pasted')).toContainText('limit of 32 MB');
  await send('drop');
  await expect(notice(page, 'huge.mlir')).toContainText('limit of 32 MB');
  await expect(editorText(page)).toContainText('@mine');
  await expect(editorText(page)).not.toContainText('huge');
});

test('an .npz that inflates enormously is refused by its header', async ({ page }) => {
  const count = 2 ** 26 + 1;
  const header = `{'descr': '|u1', 'fortran_order': False, 'shape': (${count},), }\n`;
  const array = Buffer.alloc(10 + header.length + count);
  array.write(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, 'latin1');
  const [panel, box] = await openDataPicker(page);
  await drop(box, 'zeros.npz', zipSync({ 'zeros.npy': array }, { level: 1 }));
  await expect(panel.getByRole('alert')).toContainText('limit of 67108864 elements');
});

test('the command line stops reading a text that never ends', async () => {
  const child = spawn(process.execPath, [...COMMAND, 'check', '-']);
  const feed = () => child.stdin.write(' '.repeat(2 ** 20), (error) => error || feed());
  child.stdin.on('error', () => {});
  feed();
  const [[message], [status]] = await Promise.all([once(child.stderr, 'data'), once(child, 'exit')]);
  expect([String(message), status]).toEqual(['<stdin>:1:1: error: the text is past the limit of 32 MB\n', 1]);
});

test('the command line prints a result that as strings would not fit its heap', () => {
  const input = constant('f', 'tensor<6000000xi8>');
  const { stdout } = spawnSync(process.execPath, [...COMMAND, 'run', '-', '--json'], { input, maxBuffer: 2 ** 27 });
  const [{ values, bits }] = JSON.parse(stdout).results;
  expect([values.length, values.at(-1), bits.length]).toEqual([6_000_000, '1', 6_000_000]);
});
