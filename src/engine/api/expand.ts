import { compile } from '../compile';
import { expandScalingOps } from '../dialects/arith/expand';
import type { ReleaseId, ScaleReading } from '../opdef';
import { checkedSettings, releaseOf } from '../run';
import { printModule } from '../syntax';
import { FileLineMap } from '../syntax/lit';
import { upstreamProblems } from './problems';
import type { ProblemReport } from './problems';

export interface ExpandOptions {
  readonly release?: ReleaseId;
  readonly scaleReading?: ScaleReading;
  readonly split?: boolean;
  readonly verifyDiagnostics?: boolean;
}

export interface Expansion extends ProblemReport {
  /** The pieces that expanded, with `// -----` between them. References to lifted constants stay as they are. */
  readonly text: string;
}

/** Rewrites `arith.scaling_extf` and `scaling_truncf` into the plain ops that a reading stands for. */
export function expand(source: string, options: ExpandOptions = {}): Expansion {
  const release = releaseOf(options.release);
  const reading = checkedSettings(options).scaleReading;
  const pieces = compile(source, release, { split: options.split ?? false, anySpelling: true }).map(
    ({ module, diagnostics }) => ({
      module,
      diagnostics: diagnostics.length > 0 ? diagnostics : expandScalingOps(module, reading),
    }),
  );
  const printed = pieces.map(({ module, diagnostics }) =>
    diagnostics.length > 0 ? '' : `${printModule(module, release).trimEnd()}\n`,
  );
  const diagnostics = pieces.flatMap((piece) => piece.diagnostics);
  return {
    text: printed.join('\n// -----\n'),
    ...upstreamProblems(diagnostics, source, new FileLineMap(source), options.verifyDiagnostics),
  };
}
