import { Tooltip } from 'radix-ui';
import { lazy } from 'react';
import type { ReactNode } from 'react';
import { notify, useStore } from '../../state/store';
import { Boundary, Button, Callout } from '../ui';
import { Header } from './Header';
import { LowerPane } from './LowerPane';
import { Panels } from './Panels';
import styles from './shell.module.css';
import { Split } from './Split';
import { StatusBar } from './StatusBar';

const Editor = lazy(() => import('../editor/Editor'));

function Notice(): ReactNode {
  const notice = useStore((state) => state.notice);
  if (notice === undefined) return null;
  return (
    <div className={styles.notice} role="alert">
      <Callout
        tone="warning"
        action={
          <Button small onClick={() => notify(undefined)}>
            Dismiss
          </Button>
        }
      >
        {notice}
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
  return (
    <Tooltip.Provider delayDuration={300}>
      <div className={styles.app}>
        <Boundary>
          <Header />
        </Boundary>
        <Notice />
        <main className={styles.workspace}>{isOpen && <Workspace />}</main>
        <StatusBar />
      </div>
    </Tooltip.Provider>
  );
}
