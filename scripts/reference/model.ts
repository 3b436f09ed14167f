// Arm's programs from the tosa-tools package: the translator, and the reference model.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const LOCATE = `import importlib.metadata as m; d = m.distribution('tosa-tools'); print(d.version); print(d.locate_file('tosa_tools/bin'))`;
const PATIENCE_MS = 60_000;

export class Refusal extends Error {}

/** The bytes of an .npy file, less its header. Narrow elements are packed. */
export interface Output {
  readonly data: Buffer;
  readonly scales?: Buffer;
}

export interface Answer {
  /** A precondition of the specification failed. */
  readonly isUnpredictable: boolean;
  readonly outputs: readonly Output[];
}

export class TosaTools {
  readonly version: string;
  private readonly programs: string;
  private readonly folder = mkdtempSync(join(tmpdir(), 'narrowcast-reference-'));

  constructor(python: string) {
    [this.version, this.programs] = execFileSync(python, ['-c', LOCATE], { encoding: 'utf8' }).split(/\r?\n/) as [
      string,
      string,
    ];
  }

  /** MLIR as a .tosa file. Throws a `Refusal`. */
  serialize(text: string): Buffer {
    const { status, stderr } = this.call('tosa-translate', ['--serialize', '-', '-o', 'program.tosa'], text);
    if (status !== 0)
      throw new Refusal(`tosa-translate: ${/(?<=error: ).*/.exec(stderr)?.[0] ?? stderr.split('\n')[0]}`);
    return readFileSync(join(this.folder, 'program.tosa'));
  }

  /** With `inF64` nothing is rounded, and the outputs are f64. Throws a `Refusal`. */
  run(file: Buffer, outputCount: number, inF64 = false): Answer {
    for (const name of readdirSync(this.folder)) rmSync(join(this.folder, name));
    const names = Array.from({ length: outputCount }, (_, i) => `TosaOutput_${i}`);
    const description = {
      tosa_file: 'program.tosa',
      ifm_name: [],
      ifm_file: [],
      ofm_name: names,
      ofm_file: names.map((name) => `${name}.npy`),
    };
    writeFileSync(join(this.folder, 'program.tosa'), file);
    writeFileSync(join(this.folder, 'desc.json'), JSON.stringify(description));
    const { status, stderr } = this.call('tosa_reference_model', [`--precise_mode=${Number(inF64)}`]);
    const isUnpredictable = status === 1 && stderr.includes('REQUIRE');
    if (status !== 0 && !isUnpredictable) {
      const lines = stderr.split('\n').filter((line) => !/ AT \/|^$/.test(line));
      const cause = stderr.includes('could not allocate op') ? 'it lacks this row of types' : lines[0];
      throw new Refusal(`tosa_reference_model: ${cause ?? `exit status ${status}`}`);
    }
    const read = (name: string): Buffer | undefined => {
      const path = join(this.folder, `${name}.npy`);
      const npy = existsSync(path) ? readFileSync(path) : undefined;
      return npy?.subarray(10 + npy.readUInt16LE(8));
    };
    return {
      isUnpredictable,
      outputs: isUnpredictable ? [] : names.map((name) => ({ data: read(name)!, scales: read(`${name}_scale`) })),
    };
  }

  close(): void {
    rmSync(this.folder, { recursive: true });
  }

  private call(program: string, words: readonly string[], input?: string): { status: number | null; stderr: string } {
    // With a PATH, the model starts gdb on each error to print a backtrace.
    const env = { PATH: '', OMP_NUM_THREADS: '1' };
    return spawnSync(join(this.programs, program), words, {
      cwd: this.folder,
      env,
      input,
      encoding: 'utf8',
      timeout: PATIENCE_MS,
    });
  }
}
