// Builds dist/library: the engine as one module, and the declarations that its exports reach.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { build } from 'vite';
import { kernels } from './build-kernels';

const OUT = 'dist/library';
const ENTRY = 'api/library';

await build({
  configFile: false,
  plugins: [kernels],
  publicDir: false,
  logLevel: 'warn',
  build: { outDir: OUT, minify: false, lib: { entry: `src/engine/${ENTRY}.ts`, formats: ['es'], fileName: 'index' } },
});

const emitted = mkdtempSync(join(tmpdir(), 'narrowcast-types-'));
execSync(`tsc -p src/engine/tsconfig.library.json --outDir "${emitted}"`, { stdio: 'inherit' });

const modules = new Set([ENTRY]);
for (const module of modules) {
  // Node's module resolution wants whole file names.
  const text = readFileSync(join(emitted, `${module}.d.ts`), 'utf8').replace(
    /(?<=(?:from |import\()['"])\.[^'"]*/g,
    (specifier) => {
      const path = posix.join(posix.dirname(module), specifier);
      const suffix = existsSync(join(emitted, `${path}.d.ts`)) ? '' : '/index';
      modules.add(path + suffix);
      return `${specifier}${suffix}.js`;
    },
  );
  const file = join(OUT, 'types', `${module}.d.ts`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
rmSync(emitted, { recursive: true });
