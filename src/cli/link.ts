import { Command, Option } from 'commander';
import { LIMITS, runSettingsOf, sizeRefusal } from '../engine/api';
import type { RunSettings } from '../engine/api';
import { createDocument } from '../state/document';
import { LONGEST_LINK, holdForLink, linkAt } from '../state/link/fragment';
import { CommandError, EXIT, displayName, print, readPlan, readProgram, remark, sha256Of } from './io';
import { planOption, readingOption, releaseOption, sumsOption } from './options';
import { urlOfPort } from './serve';
import { loadWeights, weightsOption } from './weights';

interface Flags extends Partial<RunSettings> {
  readonly base: string;
  readonly plan?: string;
  readonly weights?: readonly string[];
}

async function linkFile(
  file: string,
  { base, weights: weightFiles, plan: planFile, ...settings }: Flags,
): Promise<void> {
  if (!URL.canParse(base))
    throw new CommandError(`--base must be a whole URL, such as https://example.org/narrowcast/`);
  const { source, constants } = await readProgram(file, settings.release);
  const refusal = sizeRefusal(source);
  if (refusal !== undefined) throw new CommandError(`${displayName(file)}: ${refusal}`, EXIT.badInput);
  for (const [sha256, bytes] of constants) holdForLink(sha256, bytes);
  const weights = Array.from(await loadWeights(source, weightFiles), ([name, { bytes, ...tensor }]) => {
    const sha256 = sha256Of(bytes);
    holdForLink(sha256, bytes);
    return { ...tensor, name, sha256, byteLength: bytes.length };
  });
  const link = await linkAt(
    base,
    createDocument({
      source,
      weights,
      ...(planFile !== undefined && { plan: readPlan(planFile), panel: 'model' }),
      ...runSettingsOf(settings),
    }),
  );
  if (!link) {
    const limit = `${LONGEST_LINK} characters, or ${LIMITS.sourceLength / 2 ** 20} MB once inflated`;
    throw new CommandError(`the link would be past the limit of ${limit}; share the file itself`, EXIT.badInput);
  }
  await print(`${link.href}\n`);
  for (const origin of new Set(link.leftOut.map((piece) => piece.origin))) {
    remark(file, `the link names ${origin} only by hash; a browser that does not have it asks for the file`);
  }
}

export const linkCommand = new Command('link')
  .description('print a permalink that opens the file in the playground')
  .argument('<file>', 'MLIR text or a .tosa file, or - for standard input')
  .addOption(
    new Option('--base <url>', 'where the playground is served').env('NARROWCAST_PUBLIC_URL').default(urlOfPort()),
  )
  .addOption(releaseOption())
  .addOption(readingOption())
  .addOption(sumsOption())
  .addOption(weightsOption())
  .addOption(planOption())
  .action(linkFile);
