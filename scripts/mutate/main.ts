// Compares our verdicts on mutated programs with those of mlir-opt-22. See docs/parity.md.
import { InvalidArgumentError, program } from 'commander';
import { Dice } from './dice';
import { mutateOp, mutateProgram } from './mutants';
import type { Mutant } from './mutants';
import { FORMS, RELEASE, longerOriginals, opOriginals, programOf, reprint } from './originals';
import { ourErrors, upstreamErrors } from './verdicts';
import type { Errors } from './verdicts';

const REQUIRED_PERCENT = 99.5;

const attach = (options: string): string => `-tosa-attach-target=${options}`;
const STRICT = '-tosa-validate=strict-op-spec-alignment';
const WIDEST = `specification_version=1.1.draft profiles=pro_int,pro_fp extensions=${RELEASE.rules.extensions.join()}`;

const FLAG_SETS: readonly (readonly string[])[] = [
  [],
  ['-tosa-validate'],
  [attach('profiles=pro_int extensions=int16,doubleround'), STRICT],
  [attach('profiles=pro_fp extensions=bf16,fft,controlflow,variable level=none'), STRICT],
  [attach('profiles=pro_int,pro_fp extensions=int4,fp8e4m3,fp8e5m2,dynamic'), STRICT],
  [attach(WIDEST.replace(',dynamic', '')), STRICT],
  [attach(WIDEST), `${STRICT} allow-invalid-op-datatype-combinations`],
  [attach('specification_version=1.1.draft profiles=pro_fp'), '-tosa-validate=allow-invalid-op-datatype-combinations'],
];

interface Trial extends Mutant {
  readonly flags: readonly string[];
  readonly ours: Errors;
  readonly theirs: Errors | 'crashed';
}

function tryAll(mutants: readonly Mutant[], flags: readonly string[]): Trial[] {
  const theirs = upstreamErrors(
    mutants.map(({ source }) => source),
    flags,
  );
  return mutants.map((mutant, i) => ({ ...mutant, flags, ours: ourErrors(mutant.source, flags), theirs: theirs[i]! }));
}

const describe = (errors: Errors | 'crashed'): string =>
  errors === 'crashed' ? errors : errors.join(`\n${' '.repeat(12)}`) || 'accepted';

function show({ change, flags, source, ours, theirs }: Trial): void {
  console.log(`--- ${change}; ${flags.join(' ') || 'verifier alone'}\n${source}`);
  console.log(`mlir-opt:   ${describe(theirs)}\nNarrowcast: ${describe(ours)}\n`);
}

function measure({ count, seed, show: shown }: { count: number; seed: number; show: number }): void {
  const [ops, longer] = [opOriginals(), longerOriginals()];
  const mutants = Array.from({ length: count }, (_, i) => {
    const dice = new Dice(seed, i);
    return dice.below(10) === 0 ? mutateProgram(dice.pick(longer), dice) : mutateOp(dice.pick(dice.pick(ops)), dice);
  });
  const trials = FLAG_SETS.flatMap((flags, set) =>
    tryAll(
      mutants.filter((_, i) => i % FLAG_SETS.length === set),
      flags,
    ),
  );
  const judged = trials.filter(({ theirs }) => theirs !== 'crashed');
  const differing = judged.filter(({ ours, theirs }) => describe(ours) !== describe(theirs));
  const accepted = judged.filter(({ theirs }) => theirs.length === 0);
  const otherVerdict = differing.filter(({ ours, theirs }) => ours.length === 0 || theirs.length === 0);

  const valid = [...ops.flat().map(programOf), ...longer, ...accepted.map(({ source }) => source)];
  const printed = FORMS.flatMap((form) =>
    valid.map((source) => ({ source: reprint(source, form), change: `printed in ${form} form` })),
  );
  const misprinted = tryAll(printed, []).filter(({ theirs }) => theirs.length > 0);

  [...differing.slice(0, shown), ...misprinted.slice(0, shown)].forEach(show);
  const agreeing = judged.length - differing.length;
  const percent = (100 * agreeing) / judged.length;
  console.log(`${count} mutants of ${ops.length} ops and ${longer.length} longer programs, seed ${seed}`);
  console.log(
    `mlir-opt-22 accepted ${accepted.length}, refused ${judged.length - accepted.length} and crashed on ${count - judged.length}`,
  );
  console.log(
    `${agreeing} of ${judged.length} agree in verdict, line and words (${percent.toFixed(2)}%); ${otherVerdict.length} differ in verdict`,
  );
  console.log(
    `${printed.length - misprinted.length} of ${printed.length} valid programs are accepted as we print them`,
  );
  process.exitCode = percent < REQUIRED_PERCENT || misprinted.length > 0 ? 1 : 0;
}

const wholeNumber =
  (least: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least}.`);
    return Number(text);
  };

program
  .name('parity')
  .description("Mutate valid programs and compare Narrowcast's verdicts with mlir-opt-22's")
  .option('--count <n>', 'how many mutants', wholeNumber(1), 1000)
  .option('--seed <n>', 'which mutants', wholeNumber(0), 1)
  .option('--show <n>', 'how many disagreements to print', wholeNumber(0), 5)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .action((options: Parameters<typeof measure>[0]) => {
    try {
      measure(options);
    } catch (error) {
      program.error((error as Error).message);
    }
  })
  .parse();
