// How resources are named in messages. The page imports this file, so it must not bring in the rest of the engine.
import type { ConstantSummary } from './bind';

/** What `--mlir-elide-elementsattrs-if-larger` calls every constant that it leaves out. */
export const ELIDED = '__elided__';

const MOST_NAMES_LISTED = 3;

export function listSome(names: readonly string[]): string {
  const hidden = names.length - MOST_NAMES_LISTED;
  const listed = names.slice(0, MOST_NAMES_LISTED).map((name) => `'${name}'`);
  return listed.join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}

export function standInsAmong(constants: readonly ConstantSummary[]): string[] {
  return [...new Set(constants.filter(({ origin }) => origin === 'stand-in').map(({ name }) => name))];
}

/** What goes with every result that rests on stand-ins. */
export function describeStandIns(names: readonly string[], seed: number): string {
  const constants = names.length === 1 ? '1 constant has' : `${names.length} constants have`;
  return `${constants} no data, so values were generated from seed ${seed} (${listSome(names)})`;
}
