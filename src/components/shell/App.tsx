import { Tooltip } from 'radix-ui';
import { lazy, useEffect } from 'react';
import type { ReactNode } from 'react';
import { useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { MissingData } from '../documents/MissingData';
import { Boundary, classNames } from '../ui';
import { Header } from './Header';
import { useIsNarrow } from './narrow-screen';
import { Notice } from './Notice';
import styles from './shell.module.css';
import { StatusBar } from './StatusBar';
import { UpdateNotice } from './UpdateNotice';

const Editor = lazy(() => import('../editor/Editor'));
const Workspace = lazy(() => import('./Workspace'));
const DocumentList = lazy(() => import('../documents/DocumentList'));
const OpenLink = lazy(() => import('../documents/OpenLink'));
const Shortcuts = lazy(() => import('./Shortcuts'));
const Walkthrough = lazy(() => import('../walkthrough/Walkthrough'));

export function App(): ReactNode {
  const isOpen = useStore(({ opened }) => opened > 0);
  const hasStrip = useStore(
    ({ document: { title, notes, steps }, isAuthoring }) => isAuthoring || steps.length > 0 || title + notes !== '',
  );
  const veil = useVeil();
  const isNarrow = useIsNarrow();
  const dialog = useStore((state) => state.dialog);
  const title = useStore((state) => state.document.title.trim());
  useEffect(() => {
    document.title = title ? `${title} · Narrowcast` : 'Narrowcast';
  }, [title]);
  const editor = (
    <Boundary>
      <Editor />
    </Boundary>
  );
  return (
    <Tooltip.Provider delayDuration={300}>
      <div className={classNames(styles.app, isNarrow && styles.narrow)} data-veil={veil}>
        <Boundary>
          <Header />
        </Boundary>
        <Notice />
        <MissingData />
        <UpdateNotice />
        {hasStrip && (
          <Boundary isQuiet>
            <Walkthrough />
          </Boundary>
        )}
        <main className={styles.workspace}>
          <Boundary>{isOpen && <Workspace editor={editor} />}</Boundary>
        </main>
        <StatusBar />
        <Boundary isQuiet>
          {dialog === 'documents' && <DocumentList />}
          {dialog === 'link' && <OpenLink />}
          {dialog === 'shortcuts' && <Shortcuts />}
        </Boundary>
      </div>
    </Tooltip.Provider>
  );
}
