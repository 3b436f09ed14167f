import { X } from 'lucide-react';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { USUAL_ROWS } from '../../engine/api/constants';
import { useStore, useView } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { MOST_FORMATS } from '../../state/views/model';
import { checkWorker } from '../../workers/check-client';
import { Button, Select } from '../ui';
import type { Choice } from '../ui';
import styles from './data.module.css';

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
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const { data: rows = [] } = useAnswer(
    useMemo(
      () => () =>
        checkWorker.call((remote) =>
          remote.formatChoices({ custom: custom ?? undefined, hadamard, search, ownFormats }),
        ),
      [custom, hadamard, search, ownFormats],
    ),
  );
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

export function FormatList({
  formats,
  onChange,
}: {
  readonly formats: readonly string[];
  readonly onChange: (formats: string[]) => void;
}): ReactNode {
  return (
    <>
      {formats.map((format) => (
        <Button
          key={format}
          small
          once
          disabled={formats.length === 1}
          aria-label={`Remove ${format}`}
          onClick={() => onChange(formats.filter((other) => other !== format))}
        >
          {format}
          <X aria-hidden />
        </Button>
      ))}
      {formats.length < MOST_FORMATS && (
        <FormatSelect
          label="Add a format"
          hideLabel
          value=""
          leading={[{ value: '', label: 'Add a format…' }]}
          onChange={(format) => onChange([...new Set([...formats, format])])}
        />
      )}
    </>
  );
}
