// MLIR text, as the command line, the panels and the editor use it.
import { readFileSync, readdirSync } from 'node:fs';
import * as api from '../../src/engine/api';
import { INDEX_ORDER, SUM_MODEL_IDS } from '../../src/engine/formats';
import { elementCount } from '../../src/engine/ir';
import { sampleProgram } from '../../src/engine/opdef';
import { RELEASES } from '../../src/engine/releases';
import type { Dice } from '../mutate/dice';
import { longerOriginals, opOriginals, programOf, reprint } from '../mutate/originals';
import type { Kind } from './kind';
import { mutateMlir } from './mutations';

const SOURCES = new URL('../../src/', import.meta.url);
const RUN_LINE = '// RUN: mlir-opt %s -tosa-attach-target="profiles=pro_int,pro_fp level=8k" -tosa-validate\n';

function originalGroups(): string[][] {
  const examples = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.mlir'))
    .sort()
    .map((name) => readFileSync(new URL(name, SOURCES), 'utf8'));
  const newest = [...RELEASES[api.RELEASE_IDS.at(-1)!].ops.values()].flatMap((op) => sampleProgram(op) ?? []);
  return [
    ...opOriginals().map((samples) => samples.map(programOf)),
    ...[...newest, ...examples, ...longerOriginals()].map((source) => [source]),
  ].filter((group) => group.length > 0);
}

let groups: string[][] | undefined;

function mutant(dice: Dice): string {
  const original = dice.pick(dice.pick((groups ??= originalGroups())));
  // The samples are in generic form, so the custom forms are reached by printing them.
  const form = dice.pick([undefined, undefined, undefined, 'generic', 'custom', 'custom'] as const);
  const spelled = form ? reprint(original, form) : original;
  return mutateMlir(dice.below(6) === 0 ? RUN_LINE + spelled : spelled, dice);
}

const FLAGS = [undefined, api.readOptFlags(['-tosa-validate=strict-op-spec-alignment', '-verify-diagnostics']).flags];

const programIn = (input: Buffer, dice: Dice): api.Program => ({
  source: input.toString(),
  release: dice.pick(api.RELEASE_IDS),
  target: { kind: 'from-text' },
});

const EXPORT_REFUSAL = /past the limit|^no constant op|returns nothing to check|no test of this program/;

/** Runs a function and asks what the panels ask first. */
export function showRun(request: api.RunRequest, dice: Dice): boolean {
  const session = new api.Session(request);
  const { values, status } = session.report;
  if (values.length === 0) return false;
  api.query(session, 'describeInputs', { mostBars: 16 });
  api.query(session, 'lineHints', { from: 1, to: 50 });
  api.query(session, 'programPrecision', {});
  api.query(session, 'scalingOps', null);
  api.query(session, 'selectedBlock', null);
  const { id: valueId, shape } = dice.pick(values);
  const count = elementCount(shape);
  if (count > 0) {
    const element = dice.below(count);
    api.query(session, 'describeElement', { valueId, element, scaleId: null });
    api.query(session, 'elementPrecision', { valueId, element });
    api.query(session, 'selectedBlock', { valueId, element, scaleId: null });
  }
  api.query(session, 'preview', { valueId, length: 8 });
  try {
    api.query(session, dice.pick(['valueAsConstant', 'valueAsNpy', 'valueAsCsv']), { valueId });
    if (status === 'returned') api.query(session, 'runAsTest', {});
  } catch (error) {
    if (!EXPORT_REFUSAL.test((error as Error).message)) throw error;
  }
  return status === 'returned';
}

/** Most sum models have no kernel, so a large product under one would be taken for a hang. */
const isSmall = (options: Omit<api.RunRequest, 'functionId'>): boolean =>
  api
    .inspect({ ...options, target: { kind: 'none' } })
    .functions.every(({ id: functionId }) =>
      new api.Session({ ...options, functionId }).report.values.every(({ shape }) => elementCount(shape) <= 4096),
    );

export const MLIR_KINDS = {
  check: {
    mutant,
    use(input, dice) {
      const [source, flags] = [input.toString(), dice.pick(FLAGS)];
      return api.RELEASE_IDS.map((release) => api.check(source, { release, flags }).problems.length).includes(0);
    },
  },
  run: {
    mutant,
    use(input, dice) {
      const [scaleReading, sums] = [dice.pick(api.SCALE_READINGS), dice.pick([INDEX_ORDER, dice.pick(SUM_MODEL_IDS)])];
      const plain = { ...programIn(input, dice), scaleReading, sums: INDEX_ORDER, seed: 0 };
      const options = sums !== INDEX_ORDER && isSmall(plain) ? { ...plain, sums } : plain;
      api.expand(options.source, options);
      return showRun({ ...options, functionId: null }, dice) && api.run(options.source, options).runs.length > 0;
    },
  },
  editor: {
    mutant,
    use(input, dice) {
      const program = programIn(input, dice);
      const { problems, target } = api.inspect(program);
      const lines = program.source.split('\n');
      const line = dice.below(lines.length);
      const position = { line: line + 1, column: 1 + dice.below(lines[line]!.length + 1) };
      dice.pick([api.hover, api.hover, api.definition, api.complete])(program, position);
      api.formatText(program);
      api.tidy(program);
      api.upgrade(program.source, program);
      api.quickFixes(program, target, problems.slice(0, 2));
      api.respellText(program, dice.pick(['dictionary', 'keyword']));
      api.reportOnTarget({ ...program, functionId: null, wholeFile: false });
      return problems.length === 0;
    },
  },
} satisfies Record<string, Kind>;
