import { defineConfig } from 'vitest/config';
import { kernels } from './scripts/build-kernels.ts';

export default defineConfig({
  plugins: [kernels],
  test: { include: ['{src,scripts}/**/*.test.ts'], testTimeout: 60_000, isolate: false, maxWorkers: '100%' },
});
