import { bestOf, race } from '../figures';
import type { Figure } from '../figures';
import type { Playground } from '../playground';
import { CLI, MLIR_OPT, runProcess, scratchFile, scratchPath } from '../processes';
import { opChain } from '../programs';
import { withWorkers } from '../workers';

const timeMlirOpt = (file: string): number | undefined =>
  MLIR_OPT ? runProcess(MLIR_OPT, [file, '-o', scratchPath('printed.mlir')]).time : undefined;

export function checkInWorker(playground: Playground): Promise<Figure[]> {
  const source = opChain(10_000);
  const file = scratchFile('check.mlir', source);
  return withWorkers(playground, async (workers) => {
    // A text that differs each time, as it does in an editor.
    let edits = 0;
    const [ours, peer] = await bestOf(9, [() => workers.inspect(`${source}// ${++edits}`), () => timeMlirOpt(file)]);
    return [race('Check 10,000 ops, warm worker', ours, 'mlir-opt', peer, 1)];
  });
}

export async function checkOnCommandLine(): Promise<Figure[]> {
  const file = scratchFile('check.mlir', opChain(100_000));
  const [ours, peer] = await bestOf(5, [
    () => runProcess(process.execPath, [CLI, 'check', '--release', 'llvm-22', file]).time,
    () => timeMlirOpt(file),
  ]);
  return [race('`narrowcast check`, 100,000 ops', ours, 'mlir-opt', peer, 0.5)];
}
