// `sweep` and `quantize`.
import { writeFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import {
  OPERAND_CHOICES,
  describePlan,
  describeQuality,
  describeSize,
  layerRows,
  printCsv,
  printDecibels,
  printMarkdownTable,
  printPercent,
} from '../engine/api';
import type { Operands, TableRows } from '../engine/api';
import { ScriptedModel } from '../engine/api/plan-scripts';
import type { SweepLine } from '../engine/api/plan-scripts';
import { printPlanFile } from '../state/views/plan';
import { loadData, loadInputs } from './data-files';
import { alignColumns, print, printProgram, readPlan, readProgram, remark } from './io';
import { addRunOptions, formatOption, planOption, wholeNumberUpTo } from './options';
import type { RunFlags } from './options';
import { follow, progressLine } from './progress';
import { loadWeights } from './weights';

const TABLES = { csv: printCsv, markdown: printMarkdownTable };

interface Flags extends RunFlags {
  readonly format?: readonly string[];
  readonly operands: Operands;
  readonly labels?: string;
  readonly samples: number;
  readonly json?: boolean;
  readonly table?: keyof typeof TABLES;
  readonly plan?: string;
  readonly minQsnr?: number;
  readonly minAgreement?: number;
  readonly savePlan?: string;
}

async function openModel(file: string, flags: Flags): Promise<ScriptedModel> {
  const program = await readProgram(file, flags.release);
  return new ScriptedModel(program, {
    ...flags,
    functionName: flags.function,
    inputs: await loadInputs(flags.input),
    weights: await loadWeights(program.source, flags.weights),
    labels: flags.labels === undefined ? undefined : (await loadData(flags.labels))(),
    formats: flags.format,
    plan: readPlan(flags.plan),
  });
}

function printSweep(lines: readonly SweepLine[]): string {
  const rows = lines.map(({ layer, name, op, format, qsnr, agreement }) => [
    layer,
    name ?? '-',
    op,
    format,
    printDecibels(qsnr),
    agreement === null ? '-' : printPercent(agreement),
  ]);
  return alignColumns([['layer', 'name', 'op', 'format', 'QSNR', 'top-1 agreement'], ...rows], 4).join('\n');
}

async function sweepFile(file: string, flags: Flags): Promise<void> {
  const model = await openModel(file, flags);
  const lines = follow(model.sweep(flags.format!), progressLine('Sweeping'));
  for (const note of model.notes) remark(file, note);
  const table = (): TableRows => layerRows(model.layers(), lines);
  await print(
    flags.table
      ? TABLES[flags.table](table())
      : `${flags.json ? lines.map((line) => JSON.stringify(line)).join('\n') : printSweep(lines)}\n`,
  );
}

async function quantizeFile(file: string, flags: Flags): Promise<void> {
  const model = await openModel(file, flags);
  const quantized = follow(model.quantize(), progressLine('Measuring'));
  const { plan, size, quality, check } = quantized;
  for (const note of model.notes) remark(file, note);
  remark(file, `plan: ${describePlan(plan)}; the weights take ${describeSize(size)}`);
  remark(file, describeQuality(quality));
  if (check === null) remark(file, 'there was no further sample to check the plan on');
  if (check)
    remark(
      file,
      `on samples that the search did not use, the bound is ${check.meets ? 'met' : 'NOT met'}: ${describeQuality(check.quality)}`,
    );
  if (flags.savePlan !== undefined) writeFileSync(flags.savePlan, printPlanFile(plan));
  if (flags.json) await print(`${JSON.stringify(quantized)}\n`);
  else if (flags.table) await print(TABLES[flags.table](layerRows(model.layers(plan))));
  else await printProgram(follow(model.write(plan), progressLine('Checking')));
}

function finiteNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

function share(text: string): number {
  const number = text.endsWith('%') ? finiteNumber(text.slice(0, -1)) / 100 : finiteNumber(text);
  if (number < 0 || number > 1) throw new InvalidArgumentError('It must be a share, such as 0.99 or 99%.');
  return number;
}

function jsonName(file: string): string {
  if (!/\.json$/i.test(file)) throw new InvalidArgumentError('It must end in .json.');
  return file;
}

const modelCommand = (name: string): Command =>
  addRunOptions(new Command(name))
    .argument(
      '<file>',
      'MLIR text or a .tosa file, or - for standard input; --input may hold samples along a leading axis',
    )
    .addOption(
      new Option('--operands <which>', 'the operands that take the format').choices(OPERAND_CHOICES).default('both'),
    )
    .option('--labels <file>', 'the right class for each sample')
    .option('--samples <n>', 'how many seeded samples to draw for arguments without data', wholeNumberUpTo(10_000), 1)
    .addOption(
      new Option('--table <kind>', 'print the table of layers').choices(Object.keys(TABLES)).conflicts('json'),
    );

export const sweepCommand = modelCommand('sweep')
  .description("print each layer's effect on the results when it alone is narrowed")
  .addOption(formatOption().makeOptionMandatory())
  .option('--json', 'print one line of JSON for each layer and format')
  .action(sweepFile);

export const quantizeCommand = modelCommand('quantize')
  .description(
    'print the program with a plan written in: one that is given, one format for all layers, or one that is searched for',
  )
  .addOption(planOption())
  .addOption(formatOption())
  .option('--min-qsnr <dB>', 'search for the smallest plan in the formats that keeps this QSNR', finiteNumber)
  .option('--min-agreement <share>', 'or this top-1 agreement', share)
  .option('--save-plan <file.json>', 'also save the plan', jsonName)
  .option('--json', 'print the plan and its figures in place of the program')
  .action(quantizeFile);
