import { writeFile } from 'node:fs/promises';
import { Command, Option } from 'commander';
import {
  KERNEL_KINDS,
  SCALE_FORMAT_OF_KERNEL,
  describeBound,
  elementCount,
  fromPlainTensor,
  headlineOfCast,
  headlineOfGemm,
  nameOfCandidate,
  writeNpz,
} from '../engine/api';
import type { BlockAxis, Diagnosis, Expected, GemmDiagnosis, KernelKind, PlainTensor } from '../engine/api';
import { startGemmDiagnosis } from '../engine/api/gemm';
import { FORMAT_NAMES, diagnoseCast } from '../engine/api/library';
import { DATA_FILE_HELP, loadData } from './data-files';
import { EXIT, print, remark } from './io';
import { npzName, parseAxis } from './options';
import { follow, progressLine } from './progress';

const load = async (reference: string, expected?: Expected): Promise<PlainTensor> =>
  (await loadData(reference))(expected);
const loadIfGiven = async (reference?: string, expected?: Expected): Promise<PlainTensor | undefined> =>
  reference === undefined ? undefined : load(reference, expected);

/** JSON has no NaN or infinity, and no BigInt. */
const printJson = (found: object): string =>
  JSON.stringify(found, (_, value: unknown) =>
    typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value,
  );

const formatOption = (flags: string, description: string): Option =>
  new Option(flags, description).choices(FORMAT_NAMES);

interface GemmFlags {
  readonly c?: string;
  readonly aScales?: string;
  readonly bScales?: string;
  readonly element?: string;
  readonly bElement?: string;
  readonly result?: string;
  readonly all?: boolean;
  readonly probe?: string;
  readonly json?: boolean;
}

function printGemm(diagnosis: GemmDiagnosis): string {
  const { candidates, probe } = diagnosis;
  const width = String(diagnosis.examined).length;
  return [
    headlineOfGemm(diagnosis),
    ...candidates.map((candidate) => `  ${String(candidate.matches).padStart(width)}  ${nameOfCandidate(candidate)}`),
    [candidates[0]!.fallback, candidates[0]!.method].filter(Boolean).join(' '),
    describeBound(diagnosis),
    ...(probe ? [`--probe FILE.npz writes inputs on which those ways give ${probe.outcomes} different outputs.`] : []),
  ].join('\n');
}

const asMatrix = (lines: readonly (readonly number[])[]): ReturnType<typeof fromPlainTensor> =>
  fromPlainTensor({
    shape: [lines.length, lines[0]!.length],
    format: 'f32',
    bytes: new Uint8Array(Float32Array.from(lines.flat()).buffer),
  });

async function diagnoseGemmFiles(a: string, b: string, output: string, flags: GemmFlags): Promise<void> {
  const tensors = {
    a: await load(a, { format: flags.element }),
    b: await load(b, { format: flags.bElement ?? flags.element }),
    output: await load(output, { format: flags.result }),
    c: await loadIfGiven(flags.c),
    aScales: await loadIfGiven(flags.aScales),
    bScales: await loadIfGiven(flags.bScales),
  };
  const diagnosis = follow(startGemmDiagnosis(tensors, flags), progressLine('Trying sum models'));
  const { probe, ...rest } = diagnosis;
  await print(`${flags.json ? printJson(rest) : printGemm(diagnosis)}\n`);
  if (flags.probe && probe)
    await writeFile(
      flags.probe,
      writeNpz(
        new Map([
          ['a', asMatrix(probe.a)],
          ['b', asMatrix(probe.b)],
        ]),
      ),
    );
  else if (flags.probe) remark(flags.probe, 'not written, since no inputs were found that would decide more');
  if (diagnosis.fitting === 0) process.exitCode = EXIT.badInput;
}

interface CastFlags {
  readonly kind: KernelKind;
  readonly element: string;
  readonly scales?: string;
  readonly axis?: BlockAxis;
  readonly json?: boolean;
}

function printCast(diagnosis: Diagnosis): string {
  const { fits, findings, candidates, elementCount: count, conventionCount, tosa, probe } = diagnosis;
  const miss = candidates[0]!.firstMismatch;
  const tolerance = {
    accepted: "TOSA's tolerance accepts this output.",
    rejected: `TOSA's tolerance rejects ${'count' in tosa && tosa.count} elements.`,
    'not-judged': `Not judged against TOSA: ${'reason' in tosa && tosa.reason}.`,
  };
  return [
    fits
      ? `${headlineOfCast(diagnosis)} It matches all ${count} elements.`
      : `No known convention fits. The closest of ${conventionCount} matches ${candidates[0]!.elements} of ${count} elements.`,
    ...findings.map(({ title, answers }) => `  ${title}: ${answers.join(' or ')}`),
    ...(miss
      ? [
          `The first miss is ${miss.of} [${miss.coordinates.join(', ')}]: ${miss.input} gave ${miss.found.value} for ${miss.expected.value}.`,
        ]
      : []),
    tolerance[tosa.kind],
    ...(probe ? ['With --json, "probe" holds inputs that decide more.'] : []),
  ].join('\n');
}

async function diagnoseCastFiles(inputFile: string, outputFile: string, flags: CastFlags): Promise<void> {
  const element = flags.kind === 'nvfp4' ? 'f4E2M1FN' : flags.element;
  const inputs = await load(inputFile);
  const output = await load(outputFile, { format: element, count: elementCount(inputs.shape), prefersCodes: true });
  const scales = await loadIfGiven(flags.scales, { format: SCALE_FORMAT_OF_KERNEL[flags.kind], prefersCodes: true });
  const diagnosis = diagnoseCast(inputs, output, { kind: flags.kind, axis: flags.axis, element, scales });
  await print(`${flags.json ? printJson(diagnosis) : printCast(diagnosis)}\n`);
  if (!diagnosis.fits) process.exitCode = EXIT.badInput;
}

export const diagnoseCommand = new Command('diagnose')
  .description("explain a kernel's output: a cast's rounding, or a GEMM's sums")
  .exitOverride();

diagnoseCommand
  .command('gemm')
  .description('name the sum models that give a GEMM its output')
  .argument('<a>', 'M x K, with any batch axes before')
  .argument('<b>', 'K x N or N x K')
  .argument('<output>', 'M x N')
  .option('--c <file>', 'what the products are added to')
  .option('--a-scales <file>', 'one for each block along K, for each row, or in all')
  .option('--b-scales <file>', 'the same for B')
  .addOption(formatOption('--element <format>', 'the format of A and B, if the files hold a wider one'))
  .addOption(formatOption('--b-element <format>', 'that of B, if it is another'))
  .addOption(formatOption('--result <format>', 'the format of the output, if the file holds a wider one'))
  .option('--all', 'examine every element of a large product')
  .option('--probe <file.npz>', 'if the data cannot tell, write inputs that can', npzName)
  .option('--json', 'print one line of JSON')
  .addHelpText('after', DATA_FILE_HELP)
  .action(diagnoseGemmFiles);

diagnoseCommand
  .command('cast')
  .description('name the conventions that give a cast or a block quantizer its output')
  .argument('<inputs>', 'what the kernel was given')
  .argument('<output>', 'its codes, packed or not, or their values')
  .addOption(new Option('--kind <kind>', 'what the kernel does').choices(KERNEL_KINDS).default('cast'))
  .addOption(formatOption('--element <format>', 'the format that it casts to').default('f8E4M3FN'))
  .option('--scales <file>', 'the scales that it divided by, or made')
  .option('--axis <axis>', 'the axis along which blocks lie, or flat; the last unless given', parseAxis)
  .option('--json', 'print one line of JSON')
  .addHelpText('after', DATA_FILE_HELP)
  .action(diagnoseCastFiles);
