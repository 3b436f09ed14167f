import { useRef, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { Caption, Section, TextField, plural } from '../ui';
import { Dialog } from '../ui/Dialog';
import { searchEntries } from './entries';
import type { Entry } from './entries';
import styles from './gallery.module.css';

export default function Gallery({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [search, setSearch] = useState('');
  const body = useRef<HTMLDivElement>(null);
  const found = searchEntries(search);
  const groups = [...new Set(found.map(({ group }) => group))];

  const choose = (entry: Entry): void => {
    onClose();
    entry.open();
  };
  const moveFocus = (event: KeyboardEvent<HTMLElement>): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const stops = [...body.current!.querySelectorAll<HTMLElement>('input, button')];
    stops[stops.indexOf(event.currentTarget) + step]?.focus();
  };

  return (
    <Dialog title="Lessons and examples" onClose={onClose}>
      <div ref={body} className={styles.gallery}>
        <form
          className={styles.search}
          onSubmit={(event) => {
            event.preventDefault();
            if (found[0]) choose(found[0]);
          }}
        >
          <TextField
            label="Search the lessons and examples"
            hideLabel
            type="search"
            placeholder="Search: a topic, a format or an op"
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- a dialog takes the focus anyway, and this is its first use
            autoFocus
            style={{ width: '100%' }}
            value={search}
            onChange={setSearch}
            onKeyDown={moveFocus}
          />
        </form>
        <div key={search} className={styles.results}>
          {groups.map((group) => (
            <Section key={group} title={group}>
              <ul className={styles.list} aria-label={group}>
                {found
                  .filter((entry) => entry.group === group)
                  .map((entry) => (
                    <li key={entry.title}>
                      <button
                        type="button"
                        className={styles.entry}
                        onClick={() => choose(entry)}
                        onKeyDown={moveFocus}
                      >
                        <b>{entry.title}</b>
                        {entry.stepCount !== undefined && (
                          <small className="muted">{plural(entry.stepCount, 'step')}</small>
                        )}
                        <span className="muted">{entry.summary}</span>
                      </button>
                    </li>
                  ))}
              </ul>
            </Section>
          ))}
          {found.length === 0 && <p className={styles.nothing}>Nothing mentions “{search.trim()}”. Try fewer words.</p>}
        </div>
        <div aria-live="polite">
          <Caption>{found.length} found. Opening one leaves your own work as it is.</Caption>
        </div>
      </div>
    </Dialog>
  );
}
