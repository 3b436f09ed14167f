// ResNet-18 as users bring it: with a weights file on the command line, and as one file of 93 MB in the page.
import type { Page } from 'playwright-core';
import { writeNpy } from '../../src/engine/data';
import { safetensorsOf } from '../../src/engine/data/checkpoint/testing';
import { watchActivity, whenSettled } from '../activity';
import { atMost, bestOf, within } from '../figures';
import type { Figure } from '../figures';
import { resnet18 } from '../models/architectures';
import type { Network } from '../models/network';
import { ONNX_RUNTIME, onnxInput, onnxModel } from '../models/onnx';
import { moveCursor, open } from '../playground';
import type { Playground } from '../playground';
import { CLI, projectPath, runProcess, scratchFile } from '../processes';

const ROUNDS = 5;
const KEYSTROKES = 20;
/** The peer sums in another order. */
const TOLERANCE = 1e-4;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

function peerCommand(network: Network): string[] | undefined {
  if (!ONNX_RUNTIME) return undefined;
  const { shape, values } = onnxInput(network);
  const files = [scratchFile('resnet.onnx', onnxModel(network)), scratchFile('input.bin', bytesOf(values))];
  return [projectPath('bench/models/onnx-process.mjs'), ONNX_RUNTIME, ...files, shape.join('x')];
}

export async function weightsOnCommandLine(): Promise<Figure[]> {
  const network = resnet18('f32');
  const ours = [
    CLI,
    'run',
    scratchFile('resnet.mlir', network.text('resources')),
    `--weights=${scratchFile('resnet.safetensors', safetensorsOf(Object.fromEntries(Array.from(network.weights, ([name, { shape, codes }]) => [name, ['F32', shape, codes]]))))}`,
    `--input=0=${scratchFile('input.npy', writeNpy(network.input))}`,
  ];
  const peer = peerCommand(network);
  if (peer) {
    const first = Number(runProcess(process.execPath, ours).stdout.split('\n')[2]?.trim().split(' ')[0]);
    const expected = Number(runProcess(process.execPath, peer).stdout);
    if (!(Math.abs(first - expected) <= TOLERANCE))
      throw new Error(`ResNet-18 gives ${first}, and the peer ${expected}`);
  }
  const [time, peerTime] = await bestOf(ROUNDS, [
    () => runProcess(process.execPath, ours).time,
    () => peer && runProcess(process.execPath, peer).time,
  ]);
  return [atMost('ResNet-18, `run --weights`, whole process', time, 'onnxruntime-web', peerTime, 1.5)];
}

const BOUND = 'max_val = 0.';

/** With a blob for each weight, and a last op whose bound changes the result with every digit that is typed. */
function modelText(network: Network): string {
  const program = network.text('resources').replace(/return (%\S+) : (.*)/, (_, result: string, type: string) => {
    const bounds = `{${BOUND}5 : f32, min_val = -9.0 : f32}`;
    return `%clamped = tosa.clamp ${result} ${bounds} : (${type}) -> ${type}\n  return %clamped : ${type}`;
  });
  const blobs = [...network.weights].map(
    ([name, { codes }]) => `${name}: "0x04000000${bytesOf(codes).toString('hex').toUpperCase()}"`,
  );
  return `${program}{-#\ndialect_resources: { builtin: {\n${blobs.join(',\n')}\n} }\n#-}\n`;
}

/** The 95th percentile of the time from a key to the last change on screen. */
async function timeKeys(page: Page, keyAt: (stroke: number) => string): Promise<number> {
  const times: number[] = [];
  for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
    await page.keyboard.press(keyAt(stroke));
    times.push((await whenSettled(page)).sinceInput);
  }
  return times.toSorted((a, b) => a - b)[Math.ceil(0.95 * KEYSTROKES) - 1]!;
}

export function weightsInPage(playground: Playground): Promise<Figure[]> {
  const text = modelText(resnet18('f32'));
  return playground.withPage(async (page) => {
    await watchActivity(page);
    await open(page, '');
    await whenSettled(page);
    await page.getByLabel('File to open').setInputFiles(scratchFile('resnet-whole.mlir', text));
    await page.getByRole('contentinfo').getByText('Ran @main').waitFor({ timeout: 0 });
    const { sinceInput, longestTask } = await whenSettled(page);

    await page.getByRole('textbox', { name: 'MLIR program' }).focus();
    await moveCursor(page, text.slice(0, text.lastIndexOf(BOUND) + BOUND.length));
    await whenSettled(page);
    const editing = await timeKeys(page, (stroke) => (stroke % 2 === 0 ? String(stroke / 2) : 'Backspace'));
    await page.keyboard.press('End');
    await whenSettled(page);
    const typing = await timeKeys(page, (stroke) => (stroke % 2 === 0 ? 'Space' : 'Backspace'));
    const task = within('Longest UI task, opening it', longestTask, 100);
    return [
      within(`Open ResNet-18 (${Math.floor(text.length / 1e6)} MB) in the page, to results`, sinceInput, 5000),
      longestTask === 0 ? { ...task, ours: 'none over 50 ms' } : task,
      within('Edit its last op, to results', editing, 300),
      within('Keystroke to panels in it', typing, 100),
    ];
  });
}
