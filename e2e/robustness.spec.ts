import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { deflateSync } from 'node:zlib';
import { test as tolerantTest } from '@playwright/test';
import { editorText, expect, openSource, replaceText, statusLine, test } from './playground';

const constant = (name, type = 'tensor<2xi8>') =>
  `func.func @${name}() -> ${type} { %c = arith.constant dense<1> : ${type} return %c : ${type} }`;

const ENDLESS_LOOP = `func.func @f(%x: tensor<i1>) {
%r = "tosa.while_loop"(%x) ({ ^bb0(%a: tensor<i1>):
%t = "tosa.const"() {values = dense<true> : tensor<i1>} : () -> tensor<i1>
tosa.yield %t : tensor<i1> }, { ^bb0(%a: tensor<i1>): tosa.yield %a : tensor<i1> }) : (tensor<i1>) -> tensor<i1>
return }`;

const COMMAND = ['--max-old-space-size=256', 'dist/cli/narrowcast.js'];

/** Runs in each worker: that of this job throws instead of answering about a function `@second`. */
function sabotage(job) {
  const post = self.postMessage.bind(self);
  self.postMessage = (message, transfers) => {
    const { functions, report } = message.value ?? {};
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
  check: (page) => page.getByRole('alert').filter({ hasText: 'could not be checked' }),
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

test('the page names each limit, and goes on working', async ({ page }) => {
  await openSource(page, 'module {'.repeat(300));
  await expect(page.getByRole('tabpanel', { name: 'Problems' })).toContainText('limit of 256 levels');
  const largest = (name) => `%${name} = arith.constant dense<1> : tensor<67108864xi64>`;
  for (const [source, limit] of [
    [constant('f', 'tensor<100000x100000xi8>'), '67108864 elements'],
    ['func.func @f() { call @f() : () -> () return }', '256'],
    [ENDLESS_LOOP, '1000000 loop iterations'],
    [`func.func @f() { ${['a', 'b', 'c'].map(largest).join(' ')} return }`, '1 GiB'],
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
