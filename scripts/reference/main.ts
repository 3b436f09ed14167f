// Runs random programs through Arm's TOSA reference model and through Narrowcast. See docs/parity.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { program as command } from 'commander';
import { wholeNumberUpTo } from '../../src/cli/options';
import { DataError, openTosaFile } from '../../src/engine/api';
import { decode } from '../../src/engine/formats';
import type { OpDefinition } from '../../src/engine/opdef';
import { supportRows } from '../../src/engine/target';
import { valuesOf } from '../../src/engine/tensor';
import { Dice } from '../mutate/dice';
import { Refusal, TosaTools } from './model';
import { randomProgram, resultsOf } from './programs';
import type { Program } from './programs';
import { RELEASE } from './variants';
import { VERDICTS, compareWithModel } from './verdict';
import type { Verdict } from './verdict';

const FOLDER = join(tmpdir(), 'narrowcast-reference');

interface Options {
  readonly count: number;
  readonly seed: number;
  readonly op?: string;
  readonly python: string;
}

/** An op with its block-scaled rows of types, or with the others. */
interface Subject {
  readonly definition: OpDefinition;
  readonly rows: readonly (readonly string[])[];
  readonly isBlockScaled: boolean;
}

/** The block-scaled ones come first. */
function subjects(): Subject[] {
  const supported = supportRows(RELEASE);
  const ops = [...RELEASE.ops.values()].filter(
    ({ name, sample }) => name.startsWith('tosa.') && sample && !sample([]).inModule,
  );
  return [true, false].flatMap((isBlockScaled) =>
    ops.flatMap((definition) => {
      const all = supported.filter(({ op }) => op === definition.name).map(({ types }) => types);
      const rows = (all.length > 0 ? all : [[]]).filter(
        (types) => [definition.name, ...types].join().includes('block_scaled') === isBlockScaled,
      );
      return rows.length > 0 ? [{ definition, rows, isBlockScaled }] : [];
    }),
  );
}

/** Whether the flatbuffer, opened again, gives the bits that its text gave. */
function opensAlike(file: Buffer, { results }: Program): boolean {
  try {
    const opened = resultsOf(openTosaFile(file, { release: RELEASE.id }));
    // The translator may change a NaN's bits.
    const bitsOf = (tensors: Program['results']): unknown =>
      tensors.map(({ shape, format, codes, scales = [] }) => [
        shape,
        Array.from(codes as ArrayLike<number | bigint>, (code) =>
          Number.isNaN(decode(format, BigInt(code))) ? NaN : code,
        ),
        [...scales],
      ]);
    return typeof opened !== 'string' && isDeepStrictEqual(bitsOf(opened), bitsOf(results));
  } catch (error) {
    if (error instanceof DataError) return false;
    throw error;
  }
}

class Tally {
  private readonly counts = new Map<string, number>();

  add(key: string): void {
    this.counts.set(key, this.of(key) + 1);
  }

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  lines(): string[] {
    return Array.from(this.counts, ([key, count]) => `${String(count).padStart(6)}  ${key}`);
  }
}

function compareAll({ count, seed, op, python }: Options): void {
  const tools = new TosaTools(python);
  const [blockScaled, others, skipped, files] = [new Tally(), new Tally(), new Tally(), new Tally()];
  const comparedOps = new Set<string>();
  let [elements, nans] = [0, 0];
  mkdirSync(FOLDER, { recursive: true });
  for (const [place, { definition, rows, isBlockScaled }] of subjects().entries()) {
    if (op !== undefined && !new RegExp(op).test(definition.name)) continue;
    // Rows are taken in turn, from a random start and in steps that reach all over a long table.
    const trials = isBlockScaled ? 4 * count : Math.max(count, Math.min(rows.length, 4 * count));
    const start = new Dice(seed, place).below(rows.length);
    for (let trial = 0; trial < trials; trial++) {
      const types = rows[(start + trial * 7919) % rows.length]!;
      const program = randomProgram(definition, types, new Dice(seed, 1000 * (trial + 1) + place));
      if (typeof program === 'string') {
        skipped.add(`${definition.name}: Narrowcast: ${program}`);
        continue;
      }
      const report = (fault: string): void => {
        const path = join(FOLDER, `${definition.name}-${seed}-${place}-${trial}.mlir`);
        writeFileSync(path, program.text);
        console.log(`${path} (${program.style}): ${fault}`);
        process.exitCode = 1;
      };
      try {
        const file = tools.serialize(program.text);
        const isAlike = opensAlike(file, program);
        files.add(isAlike ? '.tosa files open and give the bits of their text' : '.tosa files do not');
        if (!isAlike) report('its .tosa file gives other results');
        const { verdict, detail } = compareWithModel(program, file, tools);
        (isBlockScaled ? blockScaled : others).add(verdict);
        comparedOps.add(definition.name);
        const values = program.results.flatMap((tensor) => [...valuesOf(tensor)]);
        elements += values.length;
        nans += values.filter(Number.isNaN).length;
        if (verdict === 'differs') report(detail!);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        skipped.add(`${definition.name}: ${error.message.replace(/\b\d+\b/g, 'N').slice(0, 200)}`);
      }
    }
  }
  tools.close();
  console.log(`tosa-tools ${tools.version}, seed ${seed}, ${comparedOps.size} ops, ${elements} elements (${nans} NaN)`);
  const verdicts = Object.entries(VERDICTS) as [Verdict, string][];
  console.table(
    Object.fromEntries(
      verdicts.map(([key, words]) => [words, { 'block-scaled': blockScaled.of(key), others: others.of(key) }]),
    ),
  );
  console.log([...files.lines(), 'Not compared:', ...skipped.lines()].join('\n'));
}

command
  .name('parity:reference')
  .description("Compare Narrowcast's results with those of Arm's TOSA reference model, on random programs")
  .option(
    '--count <n>',
    'programs for each op; four times as many for its block-scaled types',
    wholeNumberUpTo(10 ** 5),
    25,
  )
  .option('--seed <n>', 'which programs', wholeNumberUpTo(2 ** 32 - 1), 1)
  .option('--op <pattern>', 'only the ops whose names match')
  .option('--python <path>', 'a Python that has tosa-tools', 'python3')
  .action(compareAll)
  .parse();
