// The valid programs that mutants are made from. All are our own.
import { readFileSync } from 'node:fs';
import { compile } from '../../src/engine/compile';
import { childOps } from '../../src/engine/ir';
import { sampleProgram } from '../../src/engine/opdef';
import type { OpDefinition, Sample } from '../../src/engine/opdef';
import { RELEASES } from '../../src/engine/releases';
import { parseModule, printOperation } from '../../src/engine/syntax';
import { supportRows } from '../../src/engine/target';

export const RELEASE = RELEASES['llvm-22'];

export type Form = 'custom' | 'generic';
export const FORMS: readonly Form[] = ['custom', 'generic'];

/** The text as we print it, valid or not; or as it is, if it does not parse. */
export function reprint(source: string, form: Form): string {
  const { module, diagnostics } = parseModule(source, { start: 0, end: source.length }, RELEASE);
  if (diagnostics.length > 0) return source;
  const options = { ...RELEASE, generic: form === 'generic', keepNames: true };
  return childOps(module)
    .map((op) => `${printOperation(op, options)}\n`)
    .join('');
}

export interface OpOriginal {
  readonly definition: OpDefinition;
  readonly sample: Sample;
}

export const programOf = ({ definition, sample }: OpOriginal): string =>
  sampleProgram({ ...definition, sample: () => sample })!;

const SCALARS = 'i1 i8 i16 i32 i64 index f8E4M3FN f4E2M1FN f16 bf16 f32 f64'.split(' ');

/** Ops outside TOSA have no support table, so they get whichever of these rows verify. */
const TRIAL_ROWS = [(type: string) => type, (type: string) => `tensor<2x3x${type}>`].flatMap((shaped) =>
  SCALARS.flatMap((first) => [
    [first],
    ...SCALARS.flatMap((second) => [
      [first, second],
      [first, 'f8E8M0FNU', second],
    ]),
    [first, first, 'i1', 'i1'],
  ]).map((row) => row.map(shaped)),
);

const verifies = (source: string): boolean =>
  compile(source, RELEASE, { split: false }).every(({ diagnostics }) => diagnostics.length === 0);

/** For each op that has a sample, its samples of different types. */
export function opOriginals(): OpOriginal[][] {
  const supported = supportRows(RELEASE);
  return [...RELEASE.ops.values()].flatMap((definition) => {
    const { name, sample } = definition;
    if (!sample) return [];
    const isTosa = name.startsWith('tosa.');
    const rows = isTosa ? supported.filter(({ op }) => op === name).map(({ types }) => types) : TRIAL_ROWS;
    const originals = [[], ...rows].map((types) => ({ definition, sample: sample(types) }));
    const distinct = [...new Map(originals.map((original) => [programOf(original), original]))];
    return [distinct.filter(([source]) => isTosa || verifies(source)).map(([, original]) => original)];
  });
}

/** Programs of several ops, with what samples lack: calls, loops, flags and optional attributes. */
export function longerOriginals(): string[] {
  return readFileSync(new URL('programs.mlir', import.meta.url), 'utf8')
    .split(/^\/\/ -----\s*$/m)
    .map((piece) => `${piece.trim()}\n`);
}
