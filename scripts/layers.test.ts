// Holds the lint configuration to the table of layers in the architecture page.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, resolve } from 'node:path';
import { expect, test } from 'vitest';

const section = /## Layers\n(.*?)\n## /s.exec(readFileSync('docs/architecture.md', 'utf8'))[1];
const layers = [...section.matchAll(/^\| (`.*?) +\|.*\| (.*?) +\|$/gm)].flatMap(([, folders, allowed]) =>
  folders.match(/[\w/]+/g).map((folder) => ({ folder, allowed: allowed.split(', ') })),
);

/** Of the given pairs of a file and a statement, those that the lint refuses. */
function refusedOf(trials) {
  const root = mkdtempSync(join(tmpdir(), 'narrowcast-layers-'));
  try {
    cpSync('.oxlintrc.json', join(root, '.oxlintrc.json'));
    const files = new Map(trials.map(([file]) => [file, trials.filter(([other]) => other === file)]));
    for (const [file, own] of files) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), own.map(([, statement]) => statement).join('\n'));
    }
    const command = [resolve('node_modules/oxlint/bin/oxlint'), '--format', 'json'];
    const { stdout } = spawnSync(process.execPath, command, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 26 });
    const refusals = JSON.parse(stdout).diagnostics.filter(({ code }) => code.includes('no-restricted'));
    const refused = new Set(refusals.map(({ filename, labels }) => files.get(filename)[labels[0].span.line - 1]));
    return trials.filter((trial) => refused.has(trial));
  } finally {
    rmSync(root, { recursive: true });
  }
}

test('the table has every folder', () => {
  const foldersIn = (path) => readdirSync(path, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const folders = [
    ...foldersIn('src/engine').map(({ name }) => `engine/${name}`),
    ...foldersIn('src').map(({ name }) => name),
  ];
  expect(new Set([...layers.map(({ folder }) => folder), 'engine'])).toEqual(new Set(folders));
});

test('the lint refuses just the imports that the table leaves out', () => {
  const [right, wrong] = [[], []];
  for (const [row, { folder, allowed }] of layers.entries()) {
    for (const [otherRow, { folder: other }] of layers.entries()) {
      const isListed =
        allowed.includes(posix.basename(other)) || (allowed[0] === 'every folder above' && otherRow < row);
      for (const from of other === folder ? [] : [`src/${folder}`, `src/${folder}/inner`]) {
        const path = posix.relative(from, `src/${other}`);
        const types = [`import type { T${otherRow} } from '${path}';`, `export type * from '${path}/inner/file';`];
        const values = [
          `import './${path}';`,
          `import '${posix.relative(from, '.')}/src/${other}';`,
          `void import('${path}');`,
        ];
        if (isListed) right.push(...types.map((statement) => [`${from}/a.ts`, statement]));
        else wrong.push(...[...types, ...values].map((statement) => [`${from}/a.ts`, statement]));
      }
    }
  }
  expect(refusedOf([...right, ...wrong])).toEqual(wrong);
});

test('the engine stays pure, and out of the bundle of the page', () => {
  const wrong = [
    ['src/engine/ir/a.ts', "import 'react';"],
    ['src/engine/api/a.ts', 'Date.now();'],
    ['src/engine/api/a.ts', 'Math.random();'],
    ['src/examples/a.ts', "import { x } from '../state/store';"],
    ['src/workers/a.ts', "import { x } from './jobs/run';"],
    ['src/state/a.ts', "import { x } from '../workers/engine.worker';"],
    ...['workers', 'examples', 'state', 'components'].flatMap((folder) => [
      [`src/${folder}/b.ts`, "import { x } from '../engine/api';"],
      [`src/${folder}/b.ts`, "void import('../engine/api/check');"],
    ]),
  ];
  const right = [
    ['src/components/c.ts', "import { x } from '../engine/api/constants';"],
    ['src/workers/jobs/c.ts', "import { x } from '../../engine/api';"],
    ['src/cli/c.ts', "import { x } from '../engine/api';"],
  ];
  expect(refusedOf([...right, ...wrong])).toEqual(wrong);
});
