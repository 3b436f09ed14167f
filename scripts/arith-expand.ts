// Holds each narrow-type expansion of mlir-opt's -arith-expand against the op that it replaces, and has mlir-runner
// confirm each counterexample. docs/diff.md lists what it finds.
import { execFileSync } from 'node:child_process';
import { program } from 'commander';
import { KIND_TITLES, headlineOf } from '../src/engine/api';
import type { Counterexample } from '../src/engine/api';
import { diff } from '../src/engine/api/library';
import { findFormat } from '../src/engine/formats';

interface Case {
  readonly op: string;
  readonly operands: readonly string[];
  readonly result: string;
}

const INTEGER_OPS = 'ceildivsi ceildivui floordivsi maxsi maxui minsi minui'.split(' ');
const FLOAT_OPS = 'maximumf minimumf maxnumf minnumf'.split(' ');
const WIDE = ['f16', 'bf16', 'f32'];

const CASES: readonly Case[] = [
  ...INTEGER_OPS.map((op) => ({ op, operands: ['i8', 'i8'], result: 'i8' })),
  ...FLOAT_OPS.map((op) => ({ op, operands: ['f16', 'f16'], result: 'f16' })),
  ...[['bf16', 'f32'], ...['f4E2M1FN', 'f8E8M0FNU'].flatMap((narrow) => WIDE.map((wide) => [narrow, wide]))].flatMap(
    ([narrow, wide]) => [
      { op: 'extf', operands: [narrow!], result: wide! },
      { op: 'truncf', operands: [wide!], result: narrow! },
    ],
  ),
  ...WIDE.flatMap((wide) => [
    { op: 'scaling_extf', operands: ['f4E2M1FN', 'f8E8M0FNU'], result: wide },
    { op: 'scaling_truncf', operands: [wide, 'f8E8M0FNU'], result: 'f4E2M1FN' },
  ]),
];

function textOf({ op, operands, result }: Case): string {
  const types = op.includes('ext') || op.includes('trunc') ? `${operands.join(', ')} to ${result}` : result;
  return `func.func @f(${operands.map((type, i) => `%x${i}: ${type}`).join(', ')}) -> ${result} {
  %y = arith.${op} ${operands.map((_, i) => `%x${i}`).join(', ')} : ${types}
  return %y : ${result}
}`;
}

/** The same function on integers that hold the bits, which LLVM can pass and print whatever the float type is. */
function driverOf({ operands, result }: Case, { inputs }: Counterexample): string {
  const bitsOf = (type: string): string => `i${findFormat(type)!.bits}`;
  const names = operands.map((_, i) => `%a${i}`).join(', ');
  const constants = operands.map(
    (type, i) => `%b${i} = arith.constant ${inputs[i]!.elements[0]!.bits} : ${bitsOf(type)}
  %o${i} = llvm.freeze %b${i} : ${bitsOf(type)}
  %a${i} = arith.bitcast %o${i} : ${bitsOf(type)} to ${type}`,
  );
  return `func.func @main() -> i64 {
  ${constants.join('\n  ')}
  %y = call @f(${names}) : (${operands.join(', ')}) -> ${result}
  %bits = arith.bitcast %y : ${result} to ${bitsOf(result)}
  %wide = arith.extui %bits : ${bitsOf(result)} to i64
  return %wide : i64
}`;
}

const pipe = (tool: string, input: string, ...flags: string[]): string =>
  execFileSync(tool, flags, { input, encoding: 'utf8' });

program
  .option('--mlir-opt <command>', 'mlir-opt', 'mlir-opt-22')
  .option('--mlir-runner <command>', 'mlir-runner', 'mlir-runner-22')
  .option('--exhaustive', 'try every f32 too, which takes minutes for each', false)
  .action(({ mlirOpt, mlirRunner, exhaustive }: { mlirOpt: string; mlirRunner: string; exhaustive: boolean }) => {
    for (const expansion of CASES) {
      const { op, operands, result } = expansion;
      const before = textOf(expansion);
      const after = pipe(mlirOpt, before, '-arith-expand=include-bf16 include-f8e8m0 include-f4e2m1');
      const verdict = diff(before, after, { release: 'llvm-22', exhaustive }).lines[0]!;
      console.log(`${op} ${operands.join(', ')} to ${result}: ${headlineOf(verdict)}`);
      for (const { kind, count, example } of verdict.verdict === 'differs' ? verdict.kinds : []) {
        const both = after.replace(/\}\s*$/, `${driverOf(expansion, example!)}}`);
        const lowered = pipe(
          mlirOpt,
          both,
          '-convert-math-to-llvm',
          '-convert-arith-to-llvm',
          '-convert-func-to-llvm',
          '-reconcile-unrealized-casts',
        );
        const isConfirmed =
          BigInt(pipe(mlirRunner, lowered, '-e', 'main', '-entry-point-result=i64')) === BigInt(example!.after.bits);
        const given = example!.inputs.map(({ elements }) => elements[0]!.value).join(', ');
        const outcome = `${given} gives ${example!.after.value} for ${example!.before.value}`;
        console.log(
          `  ${KIND_TITLES[kind]} (${count}): ${outcome}; mlir-runner ${isConfirmed ? 'agrees' : 'DISAGREES'}`,
        );
        if (!isConfirmed) process.exitCode = 1;
      }
    }
  })
  .parse();
