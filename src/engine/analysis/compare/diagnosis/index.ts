// Ranks the conventions that could explain a kernel's output.
import { KernelCase } from './case';
import type { KernelRun, Mismatch, Score } from './case';
import { allConventions, answerTitle, askedOf, departuresOf, questionTitle, variations } from './conventions';
import type { Convention, Question } from './conventions';
import { judgeByTosa } from './tolerance';
import type { TosaVerdict } from './tolerance';

export type { KernelRun, Mismatch, Reading } from './case';
export { exampleRun } from './example';
export type { TosaVerdict } from './tolerance';

export interface Finding {
  readonly question: Question;
  readonly title: string;
  /** Every answer that explains the output as well as the best does. With more than one, the data does not tell. */
  readonly answers: readonly string[];
  readonly isUsual: boolean;
}

export interface Candidate {
  /** How it differs from the best candidate; for that one, from the usual convention. */
  readonly differences: readonly string[];
  readonly elements: number;
  readonly scales: number;
  readonly firstMismatch: Mismatch | undefined;
}

export interface Diagnosis {
  readonly elementCount: number;
  /** Zero unless the kernel's own scales were given. */
  readonly scaleCount: number;
  readonly conventionCount: number;
  /** Whether the best candidate explains everything. */
  readonly fits: boolean;
  readonly findings: readonly Finding[];
  readonly candidates: readonly Candidate[];
  readonly tosa: TosaVerdict;
}

/** Every convention is tried on about this many values; only the promising ones see the rest. */
const SCREENED_VALUES = 1024;
const SHORTLIST = 6;
const MOST_CANDIDATES = 12;

const matched = ({ elements, scales }: Score): number => elements + scales;

function distinct(scores: readonly Score[]): Score[] {
  const seen = new Set<string>();
  return scores.filter(({ elements, scales, fingerprint }) => {
    const key = `${elements} ${scales} ${fingerprint}`;
    return !seen.has(key) && seen.add(key);
  });
}

class Search {
  private readonly scored = new Map<string, Score>();

  constructor(private readonly kernelCase: KernelCase) {}

  /** The most matches first, and among equals the convention with the fewest oddities. */
  rank(scores: Iterable<Score>): Score[] {
    const oddities = ({ convention }: Score): number => departuresOf(this.kernelCase.questions, convention).length;
    return [...scores].sort((a, b) => matched(b) - matched(a) || oddities(a) - oddities(b));
  }

  readonly score = (convention: Convention): Score => {
    const key = Object.values(convention).join();
    const score = this.scored.get(key) ?? this.kernelCase.score(convention);
    this.scored.set(key, score);
    return score;
  };

  /** Screens all conventions, then changes one answer at a time for as long as that explains more. */
  run(conventions: readonly Convention[]): Score[] {
    const { kernelCase } = this;
    const { questions, blocking, run } = kernelCase;
    const stride = Math.min(blocking.count, Math.ceil(run.inputs.values.length / SCREENED_VALUES));
    const screened = this.rank(conventions.map((convention) => kernelCase.score(convention, stride)));
    for (const { convention } of distinct(screened).slice(0, SHORTLIST)) this.score(convention);
    for (let best: Score | undefined; ;) {
      const ranked = this.rank(this.scored.values());
      if (ranked[0] === best) return ranked;
      best = ranked[0]!;
      for (const question of askedOf(questions)) variations(questions, best.convention, question).forEach(this.score);
    }
  }
}

export function diagnose(run: KernelRun): Diagnosis {
  const kernelCase = new KernelCase(run);
  const { questions, element } = kernelCase;
  const conventions = allConventions(questions);
  const search = new Search(kernelCase);
  const ranked = distinct(search.run(conventions));
  const best = ranked[0]!;
  const departures = departuresOf(questions, best.convention);
  const findings = askedOf(questions).map((question): Finding => {
    const asGood = variations(questions, best.convention, question).filter(
      (convention) => matched(search.score(convention)) === matched(best),
    );
    const answers = asGood.map((convention) => answerTitle(element, convention, question));
    return { question, title: questionTitle(question), answers, isUsual: !departures.includes(question) };
  });
  const candidates = ranked.slice(0, MOST_CANDIDATES).map((score): Candidate => {
    const { convention, elements, scales, firstMismatch } = score;
    const differences =
      score === best
        ? findings.filter(({ isUsual }) => !isUsual).map(({ answers }) => answers.join(' or '))
        : askedOf(questions)
            .filter((question) => convention[question] !== best.convention[question])
            .map((question) => answerTitle(element, convention, question));
    return { differences, elements, scales, firstMismatch };
  });
  return {
    elementCount: run.inputs.values.length,
    scaleCount: kernelCase.scales?.length ?? 0,
    conventionCount: conventions.length,
    fits: best.firstMismatch === undefined,
    findings,
    candidates,
    tosa: judgeByTosa(kernelCase, best.convention),
  };
}
