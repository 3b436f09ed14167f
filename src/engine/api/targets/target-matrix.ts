// A release's support table, and a minimal program for each of its rows.
import { compile } from '../../compile';
import type { Piece } from '../../compile';
import { childOps } from '../../ir';
import { sampleProgram } from '../../opdef';
import type { Release, ReleaseId, Target } from '../../opdef';
import { RELEASES } from '../../releases';
import { printOperation } from '../../syntax';
import { STRICT_VALIDATION, meets, smallestTarget, supportRows, tosaOpsOf, typeKeyNames } from '../../target';
import type { SupportedTypes } from '../../target';
import type { Program } from '../inspect';

export interface MatrixRow extends Omit<SupportedTypes, 'target'> {
  /** False for a row that the release lists and yet refuses on every target. */
  readonly possible: boolean;
  /** Undefined while there is no target. */
  readonly met: boolean | undefined;
  readonly hasProgram: boolean;
}

export interface SupportMatrix {
  readonly release: ReleaseId;
  readonly rows: readonly MatrixRow[];
  /** For each op, the operand, attribute or result that each of a row's types belongs to. */
  readonly typeNames: ReadonlyMap<string, readonly string[]>;
}

function compileSample(release: Release, op: string, types: readonly string[]): Piece | undefined {
  const definition = release.ops.get(op);
  const sample = definition && sampleProgram(definition, types);
  return sample === undefined ? undefined : compile(sample, release, { split: false })[0];
}

function typeNamesOf(release: Release, name: string, types: readonly string[]): string[] {
  const module = compileSample(release, name, types)?.module;
  const found = module && tosaOpsOf(module, release).findLast(({ op }) => op.name === name);
  return found ? typeKeyNames(found.op, found.definition, release.rules) : [];
}

export function supportMatrix(id: ReleaseId, present: Target | undefined): SupportMatrix {
  const release = RELEASES[id];
  const rows = supportRows(release).map(({ target, ...row }) => ({
    ...row,
    possible: target !== undefined,
    met: present && row.needs.every((need) => meets(present, need)),
    hasProgram: target !== undefined && release.ops.get(row.op)?.sample !== undefined,
  }));
  const oneRowEach = [...new Map(rows.map(({ op, types }) => [op, types]))];
  return {
    release: id,
    rows,
    typeNames: new Map(oneRowEach.map(([op, types]) => [op, typeNamesOf(release, op, types)])),
  };
}

/** One use of an op, in the release's own spelling, with the smallest target that accepts it. */
export function minimalProgram(id: ReleaseId, op: string, types: readonly string[]): Program {
  const release = RELEASES[id];
  const piece = compileSample(release, op, types);
  const target = piece?.diagnostics.length === 0 ? smallestTarget(piece.module, release) : undefined;
  if (!piece || !target) throw new Error(`${id} accepts no ${op} on (${types.join(', ')})`);
  const printed = childOps(piece.module).map((child) => printOperation(child, { ...release, keepNames: true }));
  return {
    source: `// A minimal ${op}, opened with the smallest target that accepts it.\n\n${printed.join('\n\n')}\n`,
    release: id,
    target: { kind: 'chosen', target, options: STRICT_VALIDATION },
  };
}
