import { Tooltip } from 'radix-ui';
import { lazy } from 'react';
import type { ReactNode } from 'react';
import { notify, useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { Boundary, Button, Callout } from '../ui';
import { Header } from './Header';
import { LowerPane } from './LowerPane';
import { Panels } from './Panels';
import styles from './shell.module.css';
import { Split } from './Split';
import { StatusBar } from './StatusBar';

const Editor = lazy(() => import('../editor/Editor'));
const Walkthrough = lazy(() => import('../walkthrough/Walkthrough'));

function Notice(): ReactNode {
  const notice = useStore((state) => state.notice);
  if (notice === undefined) return null;
  return (
    <div className={styles.notice} role="alert">
      <Callout
        tone={notice.undo ? 'neutral' : 'warning'}
        action={
          <>
            {notice.undo && (
              <Button
                small
                onClick={() => {
                  notify(undefined);
                  notice.undo?.();
                }}
              >
                Undo
              </Button>
            )}
            <Button small onClick={() => notify(undefined)}>
              Dismiss
            </Button>
          </>
        }
      >
        {notice.text}
      </Callout>
    </div>
  );
}

function Workspace(): ReactNode {
  const editor = (
    <div className={styles.editorArea}>
      <Boundary>
        <Editor />
      </Boundary>
    </div>
  );
  return (
    <Split
      orientation="horizontal"
      label="Width of the panels"
      secondSize="56%"
      first={
        <Split
          orientation="vertical"
          label="Height of the problems and inputs"
          secondSize="28%"
          first={editor}
          second={<LowerPane />}
        />
      }
      second={<Panels />}
    />
  );
}

export function App(): ReactNode {
  const isOpen = useStore(({ opened }) => opened > 0);
  const hasStrip = useStore(
    ({ document: { title, notes, steps }, isAuthoring }) => isAuthoring || steps.length > 0 || title + notes !== '',
  );
  const veil = useVeil();
  return (
    <Tooltip.Provider delayDuration={300}>
      <div className={styles.app} data-veil={veil}>
        <Boundary>
          <Header />
        </Boundary>
        <Notice />
        {hasStrip && (
          <Boundary>
            <Walkthrough />
          </Boundary>
        )}
        <main className={styles.workspace}>{isOpen && <Workspace />}</main>
        <StatusBar />
      </div>
    </Tooltip.Provider>
  );
}
