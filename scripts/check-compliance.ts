// Compares a release's support table with LLVM's generated TosaComplianceData.h.inc, row by row and in order.
import { readFileSync } from 'node:fs';
import { Argument, program } from 'commander';
import { RELEASE_IDS } from '../src/engine/opdef';
import type { ReleaseId } from '../src/engine/opdef';
import { RELEASES } from '../src/engine/releases';
import { messageName } from '../src/engine/target/element-types';

/** Where Debian's libmlir-22-dev installs it. */
const DEBIAN_TABLE = '/usr/lib/llvm-22/include/mlir/Dialect/Tosa/IR/TosaComplianceData.h.inc';

/** Rows that a release has from a patch which copies of LLVM's table from about its date may not have yet. */
const PATCHES: Partial<Record<ReleaseId, { readonly title: string; readonly rows: RegExp }>> = {
  'llvm-2026-07': { title: 'PR 212276', rows: /^tosa\.resize \((fp8|bs32)/ },
};

type RowsByOp = Map<string, string[]>;

function describe(
  op: string,
  types: readonly string[],
  names: readonly string[],
  all: boolean,
  version: string,
): string {
  return `${op} (${types.join(',')}) needs ${names.join(all ? ' and ' : ' or ')}, version ${version}`;
}

const fromSymbol = (symbol: string): string =>
  symbol
    .slice(0, -1)
    .replace('bool', 'i1')
    .replace('fp8ue8m0', 'fp8e8m0')
    .replace(/^fp(16|32)$/, 'f$1');

function readUpstream(path: string): RowsByOp {
  const text = readFileSync(path, 'utf8').replace(/\/\/.*|\s/g, '');
  const table: RowsByOp = new Map();
  for (const [, op = '', body = ''] of text.matchAll(/"(tosa\.\w+)"([^"]*)/g)) {
    const rows = body.split(/(?=\{(?:Profile|Extension)::)/).flatMap((group) => {
      const names = [...group.matchAll(/(?:Profile|Extension)::(\w+)/g)].map(([, name = '']) => name);
      return [...group.matchAll(/\{([\w,]+)\},SpecificationVersion::V_(\w+)/g)].map(([, types = '', version = '']) =>
        describe(
          op,
          types.split(',').map(fromSymbol),
          names,
          group.includes('allOf'),
          version.replaceAll('_', '.').toLowerCase(),
        ),
      );
    });
    table.set(op, [...(table.get(op) ?? []), ...rows]);
  }
  return table;
}

function readOurs(id: ReleaseId): RowsByOp {
  return new Map(
    [...RELEASES[id].support].map(([op, { rows }]) => [
      op,
      rows.map(({ types, names, all, version }) => describe(op, types.map(messageName), names, all, version)),
    ]),
  );
}

function differences(op: string, upstream: readonly string[], ours: readonly string[]): string[] {
  const unmatched = [
    ...upstream.filter((row) => !ours.includes(row)).map((row) => `only in LLVM: ${row}`),
    ...ours.filter((row) => !upstream.includes(row)).map((row) => `only in ours: ${row}`),
  ];
  return unmatched.length > 0 || upstream.join() === ours.join() ? unmatched : [`in another order: the rows of ${op}`];
}

function check(id: ReleaseId, path: string): void {
  const [upstream, ours, patch] = [readUpstream(path), readOurs(id), PATCHES[id]];
  const [upstreamRows, ourRows] = [[...upstream.values()].flat(), [...ours.values()].flat()];
  const patched = ourRows.filter((row) => patch?.rows.test(row) && !upstreamRows.includes(row));
  const found = [...new Set([...upstream.keys(), ...ours.keys()])].flatMap((op) =>
    differences(op, upstream.get(op) ?? [], ours.get(op)?.filter((row) => !patched.includes(row)) ?? []),
  );
  for (const line of found) console.log(line);
  console.log(`${id}: ${ourRows.length} rows of ours, ${upstreamRows.length} of LLVM's, ${found.length} differences`);
  if (patched.length > 0) console.log(`${patched.length} of ours come from ${patch?.title}, which this file lacks`);
  process.exitCode = found.length > 0 ? 1 : 0;
}

program
  .name('check-compliance')
  .description("Compare a release's TOSA support table with LLVM's")
  .addArgument(new Argument('<release>').choices(RELEASE_IDS))
  .argument('[file]', 'a TosaComplianceData.h.inc', DEBIAN_TABLE)
  .action((id: ReleaseId, file: string) => {
    try {
      check(id, file);
    } catch (error) {
      program.error(`cannot read LLVM's table: ${error instanceof Error ? error.message : String(error)}`, {
        exitCode: 2,
      });
    }
  })
  .parse();
