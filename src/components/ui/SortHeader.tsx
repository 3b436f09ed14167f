import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './layout.module.css';
import { Hint } from './overlays';

interface Sort<Id> {
  readonly by: Id;
  readonly descending: boolean;
}

interface SortHeaderProps<Id> {
  readonly id: Id;
  readonly title: string;
  readonly hint?: string;
  readonly isNumber: boolean;
  readonly startsDescending: boolean;
  readonly sort: Sort<Id>;
  readonly onSort: (sort: Sort<Id>) => void;
}

export function SortHeader<Id>({
  id,
  title,
  hint,
  isNumber,
  startsDescending,
  sort,
  onSort,
}: SortHeaderProps<Id>): ReactNode {
  const isSorted = sort.by === id;
  const Arrow = sort.descending ? ArrowDown : ArrowUp;
  const button = (
    <button
      type="button"
      className={styles.sorter}
      onClick={() => onSort({ by: id, descending: isSorted ? !sort.descending : startsDescending })}
    >
      {isSorted && <Arrow aria-hidden />}
      {title}
    </button>
  );
  return (
    <th
      scope="col"
      aria-label={title}
      className={isNumber ? 'number' : undefined}
      aria-sort={isSorted ? (sort.descending ? 'descending' : 'ascending') : undefined}
    >
      {hint === undefined ? button : <Hint text={hint}>{button}</Hint>}
    </th>
  );
}
