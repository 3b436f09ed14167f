// Has each older mlir-opt lower its fixture out of TOSA, runs what comes out, and records the results for the tests.
// It also gives each upgraded fixture to mlir-opt of LLVM 22.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { program } from 'commander';
import { upgrade } from '../../src/engine/api';
import { valuesOf } from '../../src/engine/api/testing';
import { OLDER_VERSIONS, functionsOf } from '../../src/engine/compile/older/testing';

const FIXTURES = new URL('../../src/engine/compile/older/fixtures/', import.meta.url);

const PASSES = `tosa-optional-decompositions,tosa-make-broadcastable,tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,
  tosa-to-arith{include-apply-rescale=true},tosa-to-tensor,cse`.replace(/\s/g, '');

const opt = (tool: string, input: string, ...flags: string[]): string =>
  execFileSync(tool, flags, { input, encoding: 'utf8' });

program
  .argument('<mlir-opt>', 'the path of each older mlir-opt, with {} in place of its version')
  .option('--today <mlir-opt>', 'that of LLVM 22', 'mlir-opt-22')
  .option('--oldest <version>', 'the oldest one that is installed', '17')
  .action((pattern: string, { today, oldest }: { today: string; oldest: string }) => {
    const recorded: Record<string, string[]> = {};
    for (const version of OLDER_VERSIONS) {
      const fixture = readFileSync(new URL(`llvm-${version}.mlir`, FIXTURES), 'utf8');
      opt(today, upgrade(fixture, { release: 'llvm-22' }).text);
      if (version < Number(oldest)) continue;
      const pipeline = `builtin.module(func.func(${PASSES}))`;
      for (const { name, text, inputs } of functionsOf(fixture)) {
        const lowered = opt(pattern.replaceAll('{}', String(version)), text, `--pass-pipeline=${pipeline}`);
        const left = lowered.match(/tosa\.\w+/g);
        if (left) console.log(`LLVM ${version} leaves ${[...new Set(left)].join(', ')} in @${name}`);
        const [theirs, ours] = [valuesOf(lowered, { inputs }), valuesOf(text, { inputs })];
        recorded[`${version} ${name}`] = theirs;
        console.log(
          `LLVM ${version} @${name}: ${theirs.join() === ours.join() ? 'same' : `differs\n  ${theirs.join()}\n  ${ours.join()}`}`,
        );
      }
    }
    writeFileSync(new URL('lowered.json', FIXTURES), `${JSON.stringify(recorded, undefined, 2)}\n`);
  })
  .parse();
