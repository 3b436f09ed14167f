import type { ReactNode } from 'react';
import { useStore } from '../../state/store';
import { Author } from './Author';
import { Player } from './Player';
import styles from './walkthrough.module.css';

/** The strip that holds a document's title, notes and steps. */
export default function Walkthrough(): ReactNode {
  const isAuthoring = useStore((state) => state.isAuthoring);
  return (
    <section className={styles.strip} aria-label="Notes and steps">
      {isAuthoring ? <Author /> : <Player />}
    </section>
  );
}
