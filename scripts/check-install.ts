// Installs the package as a user would, from a tarball and from a git URL of the last commit, and tries each install.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const PROGRAM = `func.func @f() -> f4E2M1FN {
  %x = arith.constant 5.0 : f32
  %s = arith.constant 3.0 : f32
  %0 = arith.scaling_truncf %x, %s : f32, f32 to f4E2M1FN
  return %0 : f4E2M1FN
}`;

const USER_OF_LIBRARY = `import { check, round } from 'narrowcast';
const rounded: number = round('f8E4M3FN', '0.3').value;
// @ts-expect-error: the types know the releases
const wrong = () => check('', { release: 'llvm-3' });
console.log(rounded, check('').problems.length, typeof wrong);`;

const shell = (command: string, cwd: string): string =>
  execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const tool = (name: string): string => `"${resolve('node_modules/.bin', name)}"`;

async function checkServing(folder: string): Promise<void> {
  const server = spawn('npx', ['--no', 'narrowcast', 'serve', '--port', '0'], {
    cwd: folder,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const url = /http:\S+/.exec(String(line))?.[0] ?? assert.fail(`no address in: ${line}`);
    const script =
      /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())?.[1] ?? assert.fail('the page has no script');
    assert.equal((await fetch(new URL(script, url))).status, 200);
  } finally {
    // The whole group, since npx starts the server as its child.
    process.kill(-server.pid!);
  }
}

async function checkInstall(folder: string, source: string): Promise<void> {
  mkdirSync(folder);
  const files = {
    'package.json': '{"type":"module"}',
    'case.mlir': PROGRAM,
    'data.csv': '1,2,3,4',
    'user.ts': USER_OF_LIBRARY,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  shell(`npm install --no-audit --no-fund "${source}"`, folder);

  const narrowcast = (words: string): string => shell(`npx --no -- narrowcast ${words}`, folder);
  assert.equal(narrowcast('check case.mlir'), '');
  assert.match(narrowcast('run case.mlir --json'), /"values":\["1.5"\]/);
  assert.match(narrowcast('expand case.mlir'), /arith\.divf/);
  assert.match(narrowcast('link case.mlir'), /#doc=/);
  assert.match(narrowcast('compare data.csv --json'), /"format":"mxfp4"/);
  await checkServing(folder);

  shell(`${tool('tsc')} --strict --module nodenext --target es2023 user.ts`, folder);
  assert.equal(shell('node user.js', folder).trim(), '0.3125 0 function');
  assert.deepEqual(readdirSync(join(folder, 'node_modules/narrowcast')).sort(), ['README.md', 'dist', 'package.json']);
  console.log(`works: ${source}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'narrowcast-install-'));
try {
  shell(`npm pack --loglevel warn --pack-destination "${scratch}"`, '.');
  await checkInstall(join(scratch, 'from-tarball'), join(scratch, readdirSync(scratch)[0]!));
  await checkInstall(join(scratch, 'from-git'), `git+${pathToFileURL('.').href}`);
} finally {
  rmSync(scratch, { recursive: true });
}
