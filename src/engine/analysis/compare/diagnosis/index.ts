// Ranks the conventions that could explain a kernel's output.
import { KernelCase } from './case';
import type { KernelRun, Mismatch, Score } from './case';
import { allConventions, answerTitle, askedOf, departuresOf, questionTitle, variations } from './conventions';
import type { Convention, Question } from './conventions';
import { splitStoredBlocks } from './observed';
import { probeFor } from './probe';
import type { Probe } from './probe';
import { probeRun } from './simulation';
import { judgeByTosa } from './tolerance';
import type { TosaVerdict } from './tolerance';

export type { KernelRun, Mismatch, Reading } from './case';
export type { Probe } from './probe';
export { exampleRun } from './simulation';
export type { TosaVerdict } from './tolerance';

export interface Finding {
  readonly question: Question;
  readonly title: string;
  /** Every answer that explains the output as well as the best does. With more than one, the data does not tell. */
  readonly answers: readonly string[];
  readonly isUsual: boolean;
  /** These inputs leave several answers, and the probe would tell some of them apart. */
  readonly isOpen: boolean;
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
  /** Inputs that decide the open findings, if there are any. */
  readonly probe: Probe | undefined;
}

/** Every convention is tried on about this many values; only the promising ones see the rest. */
const SCREENED_VALUES = 1024;
/** Screening drops a convention once it has this many more misses than the best so far. */
const SPARE_MISSES = 8;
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
  private screened: readonly Score[] = [];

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
    let mostMisses = Infinity;
    const screened = conventions.map((convention) => {
      const score = kernelCase.score(convention, { stride, mostMisses });
      mostMisses = Math.min(mostMisses, score.misses + SPARE_MISSES);
      return score;
    });
    this.screened = this.rank(screened.filter(({ misses }) => misses <= mostMisses));
    for (const { convention } of distinct(this.screened).slice(0, SHORTLIST)) this.score(convention);
    for (let best: Score | undefined; ;) {
      const ranked = this.rank(this.scored.values());
      if (ranked[0] === best) return ranked;
      best = ranked[0]!;
      for (const question of askedOf(questions)) variations(questions, best.convention, question).forEach(this.score);
    }
  }

  /**
   * Conventions that explain everything, enough to show each answer that can. Two answers may change together: ties to
   * even through bf16 can pass for toward zero.
   */
  allThatFit(best: Convention): Convention[] {
    const { kernelCase } = this;
    const asked = askedOf(kernelCase.questions);
    const fitting = [best];
    // A block that refuted one convention refutes most of the others, which spares them the rest of the data.
    const refuting = new Set([...this.scored.values()].flatMap(({ missedBlock }) => missedBlock ?? []));
    for (const { convention, firstMismatch } of this.screened) {
      if (firstMismatch) break;
      if (asked.every((question) => fitting.some((known) => known[question] === convention[question]))) continue;
      if ([...refuting].some((firstBlock) => kernelCase.score(convention, { stride: Infinity, firstBlock }).misses))
        continue;
      const { missedBlock } = this.score(convention);
      if (missedBlock === undefined) fitting.push(convention);
      else refuting.add(missedBlock);
    }
    return fitting;
  }
}

/** Whether a convention gives other codes than `best` does on the probe. */
function probeTest(run: KernelRun, probe: Probe, best: Convention): (convention: Convention) => boolean {
  const probed = new KernelCase(probeRun(run, probe, best));
  return (convention) =>
    convention.nibbles !== best.nibbles ||
    probed.score({ ...convention, output: 'codes', nibbles: 'low-first' }).firstMismatch !== undefined;
}

export function diagnose(given: KernelRun): Diagnosis {
  const isMxfp4 = given.kind === 'mx' && given.element.bits === 4;
  const run = { ...given, ...(isMxfp4 && splitStoredBlocks(given.output, given.inputs.values.length)) };
  const kernelCase = new KernelCase(run);
  const { questions, element } = kernelCase;
  const conventions = allConventions(questions);
  const search = new Search(kernelCase);
  const ranked = distinct(search.run(conventions));
  const best = ranked[0]!;
  const fits = best.firstMismatch === undefined;
  const departures = departuresOf(questions, best.convention);
  const varied = (question: Question): Convention[] => variations(questions, best.convention, question);
  const isAsGood = (convention: Convention): boolean => matched(search.score(convention)) === matched(best);
  const titles = (answers: readonly Convention[], question: Question): string[] =>
    answers.map((convention) => answerTitle(element, convention, question));
  const fitting = fits ? search.allThatFit(best.convention) : [];
  const probe = probeFor(run.kind, element);
  const differsOnProbe = probeTest(run, probe, best.convention);
  const findings = askedOf(questions).map((question): Finding => {
    const fittingLike = (convention: Convention): Convention[] =>
      isAsGood(convention) ? [convention] : fitting.filter((other) => other[question] === convention[question]);
    const possible = varied(question).filter((convention) => fittingLike(convention).length > 0);
    return {
      question,
      title: questionTitle(question),
      answers: titles(possible, question),
      isUsual: !departures.includes(question),
      isOpen: fits && possible.filter(differsOnProbe).flatMap(fittingLike).some(differsOnProbe),
    };
  });
  const candidates = ranked.slice(0, MOST_CANDIDATES).map((score): Candidate => {
    const { convention, elements, scales, firstMismatch } = score;
    const differences =
      score === best
        ? departures.map((question) => titles(varied(question).filter(isAsGood), question).join(' or '))
        : askedOf(questions)
            .filter((question) => convention[question] !== best.convention[question])
            .map((question) => answerTitle(element, convention, question));
    return { differences, elements, scales, firstMismatch };
  });
  return {
    elementCount: run.inputs.values.length,
    scaleCount: kernelCase.scales?.length ?? 0,
    conventionCount: conventions.length,
    fits,
    findings,
    candidates,
    tosa: judgeByTosa(kernelCase, best.convention),
    probe: findings.some(({ isOpen }) => isOpen) ? probe : undefined,
  };
}
