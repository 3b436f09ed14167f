// A cast's diagnosis in words, alike in the page and on the command line. The page imports this file.
import type { Diagnosis, Finding } from '.';

/** How a sentence names a question, where its title in lower case would not do. */
const SUBJECTS: Partial<Record<Finding['question'], string>> = {
  encoding: 'FN against FNUZ',
  rule: 'the scale rule',
  reading: 'the scale reading',
  levels: 'the tensor scale',
  smallestScale: 'the smallest scale',
  overflow: 'overflow',
};

/** For a diagnosis that fits. It claims no more than the inputs decide. */
export function headlineOfCast({ findings, candidates }: Diagnosis): string {
  const oddities = candidates[0]!.differences.join(', ');
  const open = findings.filter(({ isOpen }) => isOpen);
  if (open.length === 0) return `Explained: ${oddities || 'the usual convention'}.`;
  const subjects = open.map(({ question, title }) => SUBJECTS[question] ?? title.toLowerCase());
  const undecided = `do not decide ${subjects.slice(0, -1).join(', ')}${subjects.length > 1 ? ' or ' : ''}${subjects.at(-1)}`;
  if (!oddities) return `Nothing unusual so far, but these inputs ${undecided}.`;
  return `${open.every(({ isUsual }) => isUsual) ? 'Explained' : 'One explanation'}: ${oddities}. These inputs ${undecided}.`;
}
