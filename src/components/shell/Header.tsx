import { Moon, NotebookPen, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { RELEASE_IDS, SCALE_READINGS } from '../../engine/api/constants';
import { updateDocument, useStore } from '../../state/store';
import { toggleTheme, useTheme } from '../../state/theme';
import { TargetControl } from '../target/TargetControl';
import { IconButton, Select, classNames } from '../ui';
import { DocumentMenus } from './DocumentMenus';
import { Share } from './Share';
import styles from './shell.module.css';

function ReadingControl(): ReactNode {
  const reading = useStore(({ document }) => document.scaleReading);
  const matters = useStore(({ document }) => document.source.includes('arith.scaling_'));
  if (!matters) return null;
  return (
    <Select
      label="Scale reading"
      value={reading}
      choices={SCALE_READINGS}
      onChange={(scaleReading) => updateDocument({ scaleReading })}
    />
  );
}

export function Header(): ReactNode {
  const release = useStore(({ document }) => document.release);
  const isAuthoring = useStore((state) => state.isAuthoring);
  const isDark = useTheme() === 'dark';
  return (
    <header className={styles.header}>
      <h1 className={styles.brand}>
        <img src="icon.svg" alt="" width={18} height={18} />
        Narrowcast
      </h1>
      <div className={classNames(styles.group, styles.menus)}>
        <DocumentMenus />
      </div>
      <div className={classNames(styles.group, styles.settings)}>
        <ReadingControl />
        <Select
          label="Release"
          value={release}
          choices={RELEASE_IDS}
          onChange={(chosen) => updateDocument({ release: chosen })}
        />
        <TargetControl />
      </div>
      <div className={styles.group}>
        <Share />
        <IconButton
          label="Edit notes and steps"
          aria-pressed={isAuthoring}
          onClick={() => useStore.setState({ isAuthoring: !isAuthoring })}
        >
          <NotebookPen aria-hidden />
        </IconButton>
        <IconButton label={isDark ? 'Switch to the light theme' : 'Switch to the dark theme'} onClick={toggleTheme}>
          {isDark ? <Sun aria-hidden /> : <Moon aria-hidden />}
        </IconButton>
      </div>
    </header>
  );
}
