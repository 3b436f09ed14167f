// For tests: text in, text out.
import { readOptFlags } from '../compile';
import type { ReleaseId } from '../opdef';
import { check } from './check';
import { run } from './run';
import type { ResultValue, RunOptions } from './run';

/** The messages that `narrowcast check` prints, given such flags as `-tosa-validate=strict-op-spec-alignment`. */
export function errorsOf(source: string, release?: ReleaseId, ...flags: string[]): string[] {
  return check(source, { release, flags: readOptFlags(flags).flags }).problems.map(({ message }) => message);
}

/** The results of the text's first function. Throws if the text has errors or the run stops. */
export function resultsOf(source: string, options?: RunOptions): readonly ResultValue[] {
  const { runs, problems } = run(source, options);
  const [first] = runs;
  if (problems.length > 0 || !first || 'error' in first) throw new Error(problems[0]?.message ?? 'nothing ran');
  return first.results;
}

/** Each result's values, with spaces between them. */
export function valuesOf(source: string, options?: RunOptions): string[] {
  return resultsOf(source, options).map(({ values }) => values.join(' '));
}
