import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { writeNpy } from '../src/engine/api';
import { parseNumbers } from '../src/engine/data';
import { editorText, expect, statusLine, test } from './playground';

function narrowcast(input, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli/narrowcast.js', ...args], {
    input,
    encoding: 'utf8',
    timeout: 30_000,
  });
  return { status, stdout, stderr };
}

const SCALING = `func.func @f() -> f4E2M1FN {
  %x = arith.constant 5.0 : f32
  %s = arith.constant 3.0 : f32
  %0 = arith.scaling_truncf %x, %s : f32, f32 to f4E2M1FN
  return %0 : f4E2M1FN
}`;
const BF16_ABS = `func.func @g(%a: tensor<2xbf16>) -> tensor<2xbf16> {
  %0 = tosa.abs %a : (tensor<2xbf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}`;

test('check is silent on good input, and prints located errors with help on bad', () => {
  expect(narrowcast(BF16_ABS, 'check', '-')).toEqual({ status: 0, stdout: '', stderr: '' });
  const { status, stderr } = narrowcast(
    BF16_ABS,
    'check',
    '-tosa-validate=strict-op-spec-alignment',
    '-',
    '--release',
    'llvm-22',
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /^<stdin>:2:8: error: 'tosa.abs' op illegal: requires \[bf16\] but not enabled in target\n<stdin>:2:8: help: /,
  );
});

test('a fault in the call gives status 2 and no stack trace', () => {
  const calls = [
    ['check'],
    ['check', 'missing.mlir'],
    ['check', '-', '-canonicalize'],
    ['check', '-', '--release', 'x'],
    ['check', '-', '--tosa-attach-target=profiles=x'],
    ['run', '-', '--function', 'nope'],
    ['link', '-', '--base', 'x'],
    ['chekc'],
  ];
  for (const args of calls) {
    const { status, stderr } = narrowcast(BF16_ABS, ...args);
    expect({ args, status }).toEqual({ args, status: 2 });
    expect(stderr).not.toMatch(/^\s+at |^$/);
  }
});

test('run prints a line of JSON for each function, under the chosen reading', () => {
  const { status, stdout } = narrowcast(
    `${SCALING}\nfunc.func @bad() {\n  %0 = arith.negf %nope : f32\n  return\n}`,
    'run',
    '-',
    '--json',
    '--scale-reading',
    'exponent',
  );
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { function: 'f', results: [{ type: 'f4E2M1FN', values: ['2'], bits: ['0x4'] }] },
    { function: 'bad', error: 'use of undeclared SSA value name' },
  ]);
  expect(status).toBe(1);
});

test('a seed repeats its arguments, and another changes them', () => {
  const [first, again, other] = ['1', '1', '2'].map((seed) => narrowcast(BF16_ABS, 'run', '-', '--seed', seed).stdout);
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

test('what expand prints computes what the reading does', () => {
  for (const [reading, result] of Object.entries({ value: '1.5', exponent: '2', nearest: '1' })) {
    const { stdout } = narrowcast(SCALING, 'expand', '-', '--scale-reading', reading);
    expect(stdout).not.toContain('scaling_truncf');
    expect(JSON.parse(narrowcast(stdout, 'run', '-', '--json').stdout).results[0].values).toEqual([result]);
  }
});

test('link prints an address that opens the file', async ({ page, baseURL }) => {
  await page.goto(narrowcast(SCALING, 'link', '-', '--base', baseURL).stdout.trim());
  await expect(statusLine(page)).toContainText('Verified. Ran @f');
  await expect(editorText(page)).toContainText('arith.scaling_truncf');
});

test('link refuses a file whose link no browser would open', () => {
  const { status, stdout, stderr } = narrowcast(`// ${randomBytes(2 ** 20).toString('hex')}`, 'link', '-');
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain('limit of 1000000 characters');
});

test('serve explains a busy port, and serves nothing but the build', async ({ baseURL, request }) => {
  const { status, stderr } = narrowcast('', '--port', new URL(baseURL).port);
  expect(status).toBe(2);
  expect(stderr).toContain('already in use');
  expect((await request.get('package.json')).status()).toBe(404);
});

test('a mistyped command, a missing one and a model file are each named', () => {
  expect(narrowcast('', 'chek', 'f.mlir').stderr).toContain('Did you mean check?');
  expect(narrowcast('', 'f.mlir')).toMatchObject({ status: 2, stderr: expect.stringContaining('check f.mlir') });
  for (const [start, command] of [
    ['ML\xefR\x0d', 'mlir-opt'],
    ['\x1c\0\0\0TFL3', 'tosa-converter-for-tflite'],
    ['\x08\x08\x12\x07pytorch', 'torch-mlir-import-onnx'],
  ]) {
    const outcome = narrowcast(Buffer.from(start, 'latin1'), 'check', '-');
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(command) });
  }
});

test('a tensor is picked whatever its name, and a note says how to read it as codes', () => {
  const file = test.info().outputPath('layers#1.npz');
  const codes = writeNpy(parseNumbers('array([16256, 49152], dtype=uint16)').tensor);
  writeFileSync(file, zipSync({ 'dense/kernel#2:0.npy': codes }));
  const run = (reference) => narrowcast(BF16_ABS, 'run', '-', '--input', `a=${reference}`);
  const reference = `${file}#dense/kernel#2:0`;
  expect(run(reference).stderr).toContain(`they are 1, -2. For that, write ${reference}:codes`);
  expect(run(`${reference}:codes`)).toMatchObject({ stdout: expect.stringContaining(' 1 2\n'), stderr: '' });
});

test('a full disk gives one line and status 2', () => {
  test.skip(!existsSync('/dev/full'));
  const full = openSync('/dev/full', 'w');
  for (const args of [['run', '-'], ['--help']]) {
    const options = { input: BF16_ABS, stdio: ['pipe', full, 'pipe'], encoding: 'utf8' };
    expect(spawnSync(process.execPath, ['dist/cli/narrowcast.js', ...args], options)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^narrowcast: cannot write the output: .*no space left.*\n$/),
    });
  }
  closeSync(full);
});
