import type { ReactNode } from 'react';
import type { CompareRow, TableRemarks } from '../../engine/api';
import { Callout, plural } from '../ui';
import { rowName } from './families';

const MOST_NAMED = 2;

/** The rows that the sample is too small to rank against the given one. */
export function rivalsOf(remarks: TableRemarks | undefined, id: string | undefined): Set<string> {
  const pairs = remarks?.uncertain.filter((pair) => pair.includes(id ?? '')) ?? [];
  return new Set(pairs.flat().filter((other) => other !== id));
}

interface RankingWarningProps {
  readonly rows: readonly CompareRow[];
  readonly remarks: TableRemarks;
  readonly chosen: CompareRow;
}

export function RankingWarning({ rows, remarks, chosen }: RankingWarningProps): ReactNode {
  const ids = rivalsOf(remarks, chosen.id);
  const names = rows.filter(({ id }) => ids.has(id)).map(rowName);
  if (names.length === 0) return null;
  const others = names.length > MOST_NAMED ? [plural(names.length - MOST_NAMED, 'other row')] : [];
  const list = new Intl.ListFormat('en', { type: 'disjunction' }).format([...names.slice(0, MOST_NAMED), ...others]);
  return (
    <Callout tone="warning">
      The sample is too small to rank {rowName(chosen)} against {list}, marked ≈.
    </Callout>
  );
}
