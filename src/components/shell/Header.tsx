import { Keyboard, Moon, NotebookPen, Presentation, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { RELEASE_IDS, SCALE_READINGS } from '../../engine/api/constants';
import { IS_EMBEDDED } from '../../state/embed';
import { setPresenting, useIsSpare } from '../../state/presenting';
import { updateDocument, useStore } from '../../state/store';
import { toggleTheme, useTheme } from '../../state/theme';
import { SumsControl } from '../sums/SumsControl';
import { TargetControl } from '../target/TargetControl';
import { Button, IconButton, Select, classNames } from '../ui';
import { DocumentMenus } from './DocumentMenus';
import { OpenInPlayground } from './OpenInPlayground';
import { Share } from './Share';
import styles from './shell.module.css';

function ReadingControl(): ReactNode {
  const reading = useStore(({ document }) => document.scaleReading);
  const matters = useStore(({ run }) => run?.report.readsScales);
  if (!matters) return null;
  return (
    <Select
      label="Scale reading"
      hideLabel={IS_EMBEDDED}
      value={reading}
      choices={SCALE_READINGS.map((value) => ({ value, label: IS_EMBEDDED ? `${value} reading` : value }))}
      onChange={(scaleReading) => updateDocument({ scaleReading })}
    />
  );
}

function Actions(): ReactNode {
  const isAuthoring = useStore((state) => state.isAuthoring);
  const isDark = useTheme() === 'dark';
  return (
    <>
      <IconButton
        label="Edit notes and steps"
        aria-pressed={isAuthoring}
        onClick={() => useStore.setState({ isAuthoring: !isAuthoring })}
      >
        <NotebookPen aria-hidden />
      </IconButton>
      <IconButton label="Present" className={styles.wideOnly} onClick={() => setPresenting(true)}>
        <Presentation aria-hidden />
      </IconButton>
      <IconButton
        label="Keyboard shortcuts"
        className={styles.wideOnly}
        onClick={() => useStore.setState({ dialog: 'shortcuts' })}
      >
        <Keyboard aria-hidden />
      </IconButton>
      <IconButton label={isDark ? 'Switch to the light theme' : 'Switch to the dark theme'} onClick={toggleTheme}>
        {isDark ? <Sun aria-hidden /> : <Moon aria-hidden />}
      </IconButton>
      <Share />
    </>
  );
}

export function Header(): ReactNode {
  const release = useStore(({ document }) => document.release);
  const isPresenting = useStore((state) => state.isPresenting);
  const isSpare = useIsSpare();
  return (
    <header className={classNames(styles.header, isSpare && styles.spare)}>
      <h1 className={styles.brand}>
        <img src="icon.svg" alt="" width={18} height={18} />
        Narrowcast
      </h1>
      {!isSpare && (
        <div className={classNames(styles.group, styles.menus)}>
          <DocumentMenus />
        </div>
      )}
      <div className={classNames(styles.group, styles.settings)}>
        <ReadingControl />
        <SumsControl />
        <Select
          label="Release"
          hideLabel={isSpare}
          value={release}
          choices={RELEASE_IDS}
          onChange={(chosen) => updateDocument({ release: chosen })}
        />
        <TargetControl />
      </div>
      <div className={styles.group}>
        {!isSpare && <Actions />}
        {IS_EMBEDDED && <OpenInPlayground />}
        {isPresenting && (
          <Button variant="quiet" onClick={() => setPresenting(false)}>
            Leave presenter mode <kbd className="muted">Esc</kbd>
          </Button>
        )}
      </div>
    </header>
  );
}
