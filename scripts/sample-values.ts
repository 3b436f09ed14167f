// Runs each op's sample in mlir-runner, and records its results for `dialects/samples.test.ts`.
import { spawnSync } from 'node:child_process';
import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAsTest } from '../src/engine/analysis/export/exports';
import { ALL_OPS } from '../src/engine/dialects';
import { elementCount, elementOf, shapeOf } from '../src/engine/ir';
import type { Type } from '../src/engine/ir';
import { sampleProgram } from '../src/engine/opdef';
import type { OpDefinition } from '../src/engine/opdef';
import { RELEASES } from '../src/engine/releases';
import { DEFAULT_RUN_SETTINGS, Session } from '../src/engine/run';
import { coordinatesOf } from '../src/engine/tensor';
import { findOnPath } from './browser';

const RELEASE = 'llvm-22';
const MOST_ELEMENTS = 12;
const [OPT, RUNNER] = ['mlir-opt', 'mlir-runner'].map((name) => findOnPath([`${name}-22`, name]));
if (!OPT || !RUNNER) throw new Error('this needs mlir-opt and mlir-runner of LLVM 22');
const LIBRARY = join(realpathSync(RUNNER), '../../lib/libmlir_c_runner_utils.so.22.1');

const PASSES = [
  'func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith{include-apply-rescale},tosa-to-tensor)',
  'convert-elementwise-to-linalg,convert-tensor-to-linalg,arith-expand{include-bf16 include-f8e8m0 include-f4e2m1}',
  'one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,func.func(lower-vector-multi-reduction)',
  'convert-vector-to-scf,convert-scf-to-cf,expand-strided-metadata,lower-affine,convert-math-to-funcs,convert-math-to-llvm,convert-math-to-libm',
  'convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts',
].join();

/** Prints the first elements of `%r<result>`, each as a wide number. */
function printing(result: number, type: Type, shape: readonly number[]): string[] {
  const element = elementOf(type);
  return Array.from({ length: Math.min(MOST_ELEMENTS, elementCount(shape)) }, (_, index) => {
    const [name, at] = [`%e${result}_${index}`, coordinatesOf(shape, index)];
    const indices = at.map((place, axis) => `${name}_${axis} = arith.constant ${place} : index`);
    const [value, taking] =
      type.kind === 'tensor'
        ? [
            name,
            [
              ...indices,
              `${name} = tensor.extract %r${result}[${at.map((_, axis) => `${name}_${axis}`).join()}] : ${type.text}`,
            ],
          ]
        : shapeOf(type)
          ? [name, [`${name} = vector.extract %r${result}[${at.join()}] : ${element.text} from ${type.text}`]]
          : [`%r${result}`, []];
    const isNarrow = element.kind === 'float' && element.text !== 'f64';
    // An index would be printed without its sign.
    const [cast, wide] = element.kind === 'index' ? ['index_cast', 'i64'] : ['extf', 'f64'];
    const prints =
      isNarrow || element.kind === 'index'
        ? [`${name}w = arith.${cast} ${value} : ${element.text} to ${wide}`, `vector.print ${name}w : ${wide}`]
        : [`vector.print ${value} : ${element.text}`];
    return [...taking, ...prints].join('\n');
  });
}

/** Undefined where MLIR cannot run the sample. */
function valuesInMlir(definition: OpDefinition): string[] | undefined {
  const session = new Session({
    ...DEFAULT_RUN_SETTINGS,
    release: RELEASE,
    source: sampleProgram(definition)!,
    functionId: null,
  });
  const { results } = session;
  if (results.length === 0 || results.some(({ facts }) => facts.undefinedReasons.length > 0)) return undefined;
  const prints = results.map(({ value, facts }, i) => printing(i, value.type, facts.shape));
  const call = `${results.map((_, i) => `%r${i}`).join()} = call @test() : () -> (${results.map(({ value }) => value.type.text).join()})`;
  const driver = `func.func @print() {\n${[call, ...prints.flat(), 'return'].join('\n')}\n}`;
  const program = runAsTest(session, {}).replace(/^module.*\{$/m, (opening) => `${opening}\n${driver}`);
  const lowered = spawnSync(OPT!, [`--pass-pipeline=builtin.module(${PASSES})`], { input: program });
  if (lowered.status !== 0) return undefined;
  const ran = spawnSync(RUNNER!, ['-e', 'print', '--entry-point-result=void', `--shared-libs=${LIBRARY}`], {
    input: lowered.stdout,
    encoding: 'utf8',
  });
  const lines = ran.stdout.trim().split('\n');
  return ran.status === 0 ? prints.map(({ length }) => lines.splice(0, length).join(' ')) : undefined;
}

const recorded = [...ALL_OPS.values()].flatMap((definition) => {
  if (!definition.sample || !RELEASES[RELEASE].ops.has(definition.name)) return [];
  try {
    const values = valuesInMlir(definition);
    return values ? [`  ${JSON.stringify(definition.name)}: ${JSON.stringify(values)}`] : [];
  } catch {
    // The sample cannot be written with constants for its arguments.
    return [];
  }
});
writeFileSync(new URL('../src/engine/dialects/sample-values.json', import.meta.url), `{\n${recorded.join(',\n')}\n}\n`);
console.log(`MLIR ran the samples of ${recorded.length} ops.`);
