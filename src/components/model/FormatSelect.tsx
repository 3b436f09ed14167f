import type { ReactNode } from 'react';
import { USUAL_ROWS } from '../../engine/api/constants';
import { useQuery } from '../../state/run-hooks';
import { useStore, useView } from '../../state/store';
import { Select } from '../ui';
import type { Choice } from '../ui';
import styles from './model.module.css';

interface FormatSelectProps {
  readonly label: string;
  readonly hideLabel?: boolean;
  readonly value: string;
  /** Those that are no format. */
  readonly leading: readonly Choice<string>[];
  readonly onChange: (format: string) => void;
}

/** Offers the rows that Compare has now, with its custom format and its refinements. */
export function FormatSelect({ leading, ...select }: FormatSelectProps): ReactNode {
  const { custom, hadamard, search } = useView('compare');
  const [run, ownFormats] = [useStore((state) => state.run), useStore(({ document }) => document.ownFormats)];
  const { data: withCustom } = useQuery(
    run,
    'formatChoices',
    custom ? { custom, hadamard, search, ownFormats } : undefined,
  );
  const { data: plain = [] } = useQuery(run, 'formatChoices', { hadamard, search, ownFormats });
  const rows = withCustom ?? plain;
  const groupOf = (id: string): string =>
    USUAL_ROWS.includes(id) ? 'Usual' : /^(?:own|custom)/.test(id) ? 'Yours' : 'Others';
  const choices = rows
    .map(({ id, label }) => ({ value: id, label, group: groupOf(id) }))
    .sort((a, b) => b.group.localeCompare(a.group));
  const isListed = [...leading, ...choices].some(({ value }) => value === select.value);
  return (
    <span className={styles.format}>
      <Select {...select} choices={[...leading, ...(isListed ? [] : [select.value]), ...choices]} />
    </span>
  );
}
