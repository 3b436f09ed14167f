import { existsSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import sirv from 'sirv';
import { CommandError } from './io';
import { wholeNumberUpTo } from './options';

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 4173;

export const urlOfPort = (port = DEFAULT_PORT): string => `http://${LOOPBACK}:${port}/`;

async function serve({ port }: { port: number }): Promise<void> {
  const app = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
  if (!existsSync(app)) throw new CommandError('the playground is not built; run npm run build');
  const server = createServer(
    sirv(app, { etag: true, setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache') }),
  );
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause =
      code === 'EADDRINUSE' ? `port ${port} is already in use` : `cannot listen on port ${port}: ${message}`;
    throw new CommandError(`${cause}; choose another with --port N, or any free one with --port 0`);
  }
  process.stdout.write(`Narrowcast is at ${urlOfPort((server.address() as AddressInfo).port)}\n`);
}

export const serveCommand = new Command('serve')
  .description('serve the playground on this machine only (the default command)')
  .option('--port <n>', 'the port; 0 picks a free one', wholeNumberUpTo(65535), DEFAULT_PORT)
  .action(serve);
