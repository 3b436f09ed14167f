// Measures the build beside its peers and prints a Markdown table. docs/performance.md says what each row includes.
import { cpus } from 'node:os';
import { TABLE_HEAD, printFigure } from './figures';
import type { Figure } from './figures';
import { openPlayground } from './playground';
import type { Playground } from './playground';
import { describePeers } from './processes';
import { casts } from './rows/casts';
import { checkInWorker, checkOnCommandLine } from './rows/check';
import { checkpointRows } from './rows/checkpoint';
import { compareTable } from './rows/compare';
import { diffRows } from './rows/diff';
import { chainMemory, growth, tensorMemory } from './rows/growth';
import { loweredResnet } from './rows/lowered';
import { matmul } from './rows/matmul';
import { bert, mobileNet, resnet } from './rows/models';
import { scriptSizes } from './rows/sizes';
import { sumRows } from './rows/sums';
import { sweepRows } from './rows/sweep';
import { typing } from './rows/typing';
import { responsiveness } from './rows/ui-thread';
import { weightsInPage, weightsOnCommandLine } from './rows/weights';

type Row = (playground: Playground) => Figure[] | Promise<Figure[]> | AsyncIterable<Figure>;

const ROWS: Readonly<Record<string, Row>> = {
  typing,
  'ui-thread': responsiveness,
  'check-worker': checkInWorker,
  'check-cli': checkOnCommandLine,
  casts,
  matmul,
  resnet,
  'resnet-linalg': loweredResnet,
  mobilenet: mobileNet,
  bert,
  'weights-cli': weightsOnCommandLine,
  'weights-page': weightsInPage,
  compare: compareTable,
  checkpoint: checkpointRows,
  diff: diffRows,
  sums: sumRows,
  sweep: sweepRows,
  sizes: scriptSizes,
  memory: () => [...tensorMemory(), chainMemory()],
  growth,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(ROWS, name));
if (unknown !== undefined) {
  console.error(`There is no row "${unknown}". The rows are: ${Object.keys(ROWS).join(', ')}.`);
  process.exit(2);
}

const playground = await openPlayground();
try {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}`;
  const programs = [`Node ${process.versions.node}`, `Chromium ${playground.browserVersion}`, ...describePeers()];
  console.log(`${[machine, ...programs].join('; ')}.\n\n${TABLE_HEAD}`);
  for (const name of asked.length > 0 ? asked : Object.keys(ROWS)) {
    for await (const figure of await ROWS[name]!(playground)) console.log(printFigure(figure));
  }
} finally {
  await playground.close();
}
