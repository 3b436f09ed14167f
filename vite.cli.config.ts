import { defineConfig } from 'vite';
import { kernels } from './scripts/build-kernels.ts';

export default defineConfig({
  plugins: [kernels],
  publicDir: false,
  // Node takes longer to load zod's many small modules than to check most files.
  ssr: { noExternal: ['zod'] },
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
