// Compiles `assembly` into a module of the engine, unless that module was made from the same source.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
const read = (path: string): string => readFileSync(path, 'utf8');

const FOLDER = inProject('assembly');
const SHARED = inProject('src/engine/tensor/kernels/operations.ts');
const OUTPUT = inProject('src/engine/tensor/kernels/compiled.ts');
const CACHE = inProject('node_modules/.cache/narrowcast');
// Relaxed SIMD stays off: whether it fuses a product with a sum depends on the machine.
const OPTIONS = '--enable simd --runtime stub --use abort= --noAssert --optimizeLevel 3 --shrinkLevel 0'.split(' ');

async function compile(): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const { error } = await main(['index.ts', '--baseDir', FOLDER, '--outFile', 'kernels.wasm', ...OPTIONS], {
    stderr: process.stderr,
    writeFile: (_, contents) => void (binary = contents as Uint8Array),
  });
  if (!binary) throw new Error(`The kernels do not compile: ${error?.message}`);
  return binary;
}

/** The signatures of what `index.ts` exports, so that the type checker sees each call. */
function signatures(): string[] {
  const files = [...read(join(FOLDER, 'index.ts')).matchAll(/from '\.\/(.+)'/g)].map(([, name]) => `${name}.ts`);
  const functions = files.flatMap((name) => [
    ...read(join(FOLDER, name)).matchAll(/^export function (\w+)\(([^)]*)\): (\w+)/gm),
  ]);
  return functions.map(([, name, parameters, result]) => {
    const typed = [...parameters!.matchAll(/(\w+): (\w+)/g)].map(
      ([, word, type]) => `${word}: ${type === 'bool' ? 'boolean' : 'number'}`,
    );
    return `  ${name}(${typed.join(', ')}): ${result === 'void' ? 'void' : 'number'};`;
  });
}

/** Another build may be reading the file. */
function writeWhole(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

export async function buildKernels(): Promise<void> {
  const sources = [
    SHARED,
    ...readdirSync(FOLDER)
      .sort()
      .filter((name) => name.endsWith('.ts'))
      .map((name) => join(FOLDER, name)),
  ];
  const tools = [inProject('scripts/build-kernels.ts'), inProject('node_modules/assemblyscript/package.json')];
  const hash = createHash('sha256')
    .update([...sources, ...tools].map(read).join('\0'))
    .digest('hex');
  const heading = `// Made from assembly/ by scripts/build-kernels.ts. ${hash}\n`;
  if (existsSync(OUTPUT) && read(OUTPUT).startsWith(heading)) return;
  const cached = join(CACHE, hash);
  if (!existsSync(cached)) writeWhole(cached, Buffer.from(await compile()).toString('base64'));
  const exports = `export interface Kernels {\n${signatures().join('\n')}\n}\n`;
  writeWhole(OUTPUT, `${heading}${exports}export const KERNELS_BASE64: string = '${read(cached)}';\n`);
}

/** For every Vite configuration that reaches the engine. The development server also follows edits of the source. */
export const kernels: Plugin = {
  name: 'kernels',
  config: buildKernels,
  async watchChange(path) {
    if (join(path).startsWith(FOLDER) || join(path) === SHARED) await buildKernels();
  },
};

if (process.argv[1]?.endsWith('build-kernels.ts')) await buildKernels();
