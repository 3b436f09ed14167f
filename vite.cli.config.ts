import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { kernels } from './scripts/build-kernels.ts';

export default defineConfig({
  plugins: [kernels],
  publicDir: false,
  // An install has only the dependencies, so all else is bundled. That includes zod, whose many small modules take Node
  // longer to load than most files take to check.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: {
      input: { narrowcast: 'src/cli/main.ts', 'checkpoint-thread': 'src/cli/checkpoint-thread.ts' },
      // V8 folds a `const` into the loops that read it, but not a `var`.
      output: { topLevelVar: false },
    },
  },
});
