import type { ReactNode } from 'react';
import type { RunContrast } from '../../../engine/api';
import { Caption, plural } from '../../ui';
import styles from './what-if.module.css';

export function ChangedSettings({ settings, lines }: RunContrast): ReactNode {
  if (settings.length === 0 && lines.count === 0)
    return <Caption>Pinned. Now change a type, the reading, the inputs or the text.</Caption>;
  return (
    <ul className={styles.settings} aria-label="Changes since the pin">
      {settings.map(({ name, pinned, now }) => (
        <li key={name}>
          <span className="muted">{name}:</span> {pinned} → {now}
        </li>
      ))}
      {lines.count > 0 && (
        <li>
          <span className="muted">Text:</span> {plural(lines.count, 'line')} changed
        </li>
      )}
    </ul>
  );
}

export function ChangedLines({ shown, count }: RunContrast['lines']): ReactNode {
  if (count === 0) return null;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a scrolling area must be reachable from the keyboard
    <section className={styles.lines} aria-label="Changed lines" tabIndex={0}>
      {shown.map(({ side, line, pieces }) => (
        <div key={side + line}>
          <span className={styles.gutter}>
            {side === 'before' ? 'pinned' : 'now'} <span>{line}</span>
          </span>
          <code className={side === 'before' ? 'muted' : undefined}>
            {pieces.map((piece, i) => (i % 2 === 0 ? piece : <mark key={i}>{piece}</mark>))}
          </code>
        </div>
      ))}
    </section>
  );
}
