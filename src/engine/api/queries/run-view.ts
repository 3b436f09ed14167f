import type { RunView } from '../../analysis/explain';
import type { Session } from '../../run';

/** A session that has run, as the analyses see it. */
export function viewOf({ release, entry, values }: Session): RunView {
  const byValue = new Map(values.map((computed) => [computed.value, computed]));
  return { ops: release.ops, func: entry!.func, values, find: (value) => byValue.get(value) };
}
