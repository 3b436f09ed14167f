import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Figure } from '../figures';
import { open } from '../playground';
import type { Playground } from '../playground';
import { projectPath } from '../processes';

function sizeFigure(work: string, urls: Iterable<string>, mostKilobytes: number): Figure {
  const sizes = [...urls].map((url) => gzipSync(readFileSync(projectPath(`dist/app/assets/${basename(url)}`))).length);
  const kilobytes = sizes.reduce((sum, size) => sum + size, 0) / 1000;
  return { work, ours: `${kilobytes.toFixed(0)} kB`, target: `${mostKilobytes} kB`, met: kilobytes <= mostKilobytes };
}

export function scriptSizes(playground: Playground): Promise<Figure[]> {
  return playground.withPage(async (page) => {
    const fetched = new Set<string>();
    page.context().on('request', (request) => {
      if (/assets\/.*\.js$/.test(request.url())) fetched.add(request.url());
    });
    await open(page, '');
    const named = readFileSync(projectPath('dist/app/index.html'), 'utf8').match(/assets\/[^"]*\.js/g) ?? [];
    return [
      sizeFigure('Script before first paint, gzipped', named, 150),
      sizeFigure('Script before the editor works, gzipped', fetched, 1300),
    ];
  });
}
