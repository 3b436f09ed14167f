import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  // Node takes longer to load zod's many small modules than to check most files.
  ssr: { noExternal: ['zod'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: { input: { narrowcast: 'src/cli/main.ts' } },
  },
});
