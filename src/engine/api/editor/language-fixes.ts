// Quick fixes: for each problem, the changes of the text, the target or the release that would mend it.
import { touches } from '../../ir';
import type { TextEdit } from '../../ir';
import { opAt, pieceAt, respell, textFixes } from '../../language';
import type { ReleaseId } from '../../opdef';
import { inferResultTypes } from '../../run';
import type { ActiveTarget, Program, TargetSetting } from '../inspect';
import { readText } from './language';
import { createTargetFixer } from './language-target';
import type { Problem } from '../problems';

export interface Fix {
  readonly title: string;
  readonly edits?: readonly TextEdit[];
  readonly target?: TargetSetting;
  readonly release?: ReleaseId;
}

/** `problems` and `active` are from the inspection of the same program. */
export function quickFixes(program: Program, active: ActiveTarget | undefined, problems: readonly Problem[]): Fix[][] {
  const { text, lines } = readText(program);
  const { id, rules } = text.release;
  const fixTarget = active && createTargetFixer(text, active);
  const respelling = problems.some(({ stage }) => stage === 'parse')
    ? respell(text, rules.keywordSpelling ? 'keyword' : 'dictionary').edits
    : [];

  return problems.map(({ stage, range, message, remedies, expected }): Fix[] => {
    if (expected) return [];
    if (stage === 'expectation')
      return remedies.flatMap((remedy) =>
        remedy.kind === 'own-target' ? { title: remedy.title, target: { kind: 'from-text' } } : [],
      );
    const offset = lines.offset(range.start);
    const op = stage === 'parse' ? opAt(pieceAt(text, offset), offset) : undefined;
    const isMisspelt = op?.regions.length === 0 && respelling.some(({ span }) => touches(op.nameSpan, span.start));
    const ofTarget = stage === 'validate' && fixTarget ? fixTarget(offset, message) : [];
    // What the target lacks, no other result type mends.
    const ofText =
      ofTarget.length > 0 && remedies.length === 0
        ? []
        : textFixes(text, { stage, offset, remedies }, inferResultTypes);
    return [
      ...ofText,
      ...(isMisspelt ? [{ title: `Rewrite all ops as ${id} spells them`, edits: respelling }] : []),
      ...ofTarget,
    ];
  });
}
