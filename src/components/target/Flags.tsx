import { Fragment } from 'react';
import type { ReactNode } from 'react';
import styles from './target.module.css';

/** Command-line flags, which break between words and not at their hyphens. */
export function Flags({ text }: { readonly text: string }): ReactNode {
  return (
    <code className={styles.flags}>
      {text.split(' ').map((word) => (
        <Fragment key={word}>
          <span>{word}</span>{' '}
        </Fragment>
      ))}
    </code>
  );
}
