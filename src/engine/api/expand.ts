import { expandScalingOps } from '../dialects/arith/expand';
import { DEFAULT_RELEASE } from '../opdef';
import type { ReleaseId, ScaleReading } from '../opdef';
import { RELEASES } from '../releases';
import { printModule } from '../syntax';
import { LineMap } from '../syntax/lit';
import { compile } from './compile';
import { upstreamProblems } from './problems';
import type { Problem } from './problems';

export interface ExpandOptions {
  readonly release?: ReleaseId;
  readonly scaleReading?: ScaleReading;
  readonly split?: boolean;
  readonly verifyDiagnostics?: boolean;
}

export interface Expansion {
  /** The pieces that expanded, with `// -----` between them. */
  readonly text: string;
  readonly problems: readonly Problem[];
}

/** Rewrites `arith.scaling_extf` and `scaling_truncf` into the plain ops that a reading stands for. */
export function expand(source: string, options: ExpandOptions = {}): Expansion {
  const release = RELEASES[options.release ?? DEFAULT_RELEASE];
  const pieces = compile(source, release, { split: options.split ?? false, anySpelling: true }).map(
    ({ module, diagnostics }) => ({
      module,
      diagnostics: diagnostics.length > 0 ? diagnostics : expandScalingOps(module, options.scaleReading ?? 'value'),
    }),
  );
  const printed = pieces.map(({ module, diagnostics }) =>
    diagnostics.length > 0 ? '' : `${printModule(module, release).trimEnd()}\n`,
  );
  const diagnostics = pieces.flatMap((piece) => piece.diagnostics);
  return {
    text: printed.join('\n// -----\n'),
    problems: upstreamProblems(diagnostics, source, new LineMap(source), options.verifyDiagnostics),
  };
}
