import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative paths let the build be hosted under any sub-path.
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: 'dist/app', chunkSizeWarningLimit: 4000, reportCompressedSize: false },
});
