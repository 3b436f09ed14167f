import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { kernels } from './scripts/build-kernels.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // Lets the engine compile its WebAssembly kernels, and nothing be run from a string.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  // Monaco writes its styles inline.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, so that it holds on any host. The development server needs inline scripts, so only builds get it. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY } },
  ],
};

const offline = VitePWA({
  manifest: false,
  injectRegister: false,
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,ttf,woff2,safetensors}'],
    // Monaco's chunk is larger than the default.
    maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
    // `?embed` is the same page.
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    clientsClaim: true,
  },
});

const { NARROWCAST_PUBLIC_URL: publicUrl } = process.env;
if (publicUrl && !URL.canParse(publicUrl))
  throw new Error('NARROWCAST_PUBLIC_URL must be a whole URL, such as https://example.org/narrowcast/');

export default defineConfig({
  // Relative paths let the build be hosted under any sub-path.
  base: './',
  envPrefix: 'NARROWCAST_PUBLIC_',
  plugins: [kernels, react(), contentSecurityPolicy, offline],
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
    license: { fileName: 'third-party-licenses.md' },
  },
});
