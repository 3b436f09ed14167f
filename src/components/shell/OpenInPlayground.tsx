import { ExternalLink } from 'lucide-react';
import { useCallback } from 'react';
import type { ReactNode } from 'react';
import { linkFor } from '../../state/address';
import { useStore } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import styles from './shell.module.css';

/** Takes the view, with the visitor's edits, out of its frame. */
export function OpenInPlayground(): ReactNode {
  const document = useStore((state) => state.document);
  const { data: link } = useAnswer(useCallback(() => linkFor(document), [document]));
  return (
    <a className={styles.openLink} href={link?.href} target="_blank" rel="noreferrer">
      Open in the playground <ExternalLink aria-hidden size={14} />
    </a>
  );
}
