import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../../state/store';
import { Button, Hint, Menu, MenuItem } from '../ui';
import { cleanUpText, convertSpelling, formatDocument, useOutcome, wrapInFunction } from './commands';
import styles from './editor.module.css';

export function Toolbar(): ReactNode {
  const outcome = useOutcome();
  const isCurrent = useStore(({ document }) => document.source === outcome?.source);
  return (
    <div className={styles.toolbar}>
      <h2 className={styles.title}>Program</h2>
      <p className={styles.outcome} aria-live="polite">
        {isCurrent && outcome?.message}
      </p>
      {!isCurrent && <p className={styles.keys}>Esc, then Tab, leaves the editor</p>}
      <Hint text="Mend indentation and spacing (Shift+Alt+F). Names and comments stay.">
        <Button small variant="quiet" onClick={() => void formatDocument()}>
          Format
        </Button>
      </Hint>
      <Menu
        trigger={
          <Button small variant="quiet">
            Tidy <ChevronDown aria-hidden />
          </Button>
        }
      >
        <MenuItem
          title="Clean up pasted text"
          detail="From a diff, a patch, Markdown or mail"
          onSelect={() => void cleanUpText()}
        />
        <MenuItem
          title="Wrap in a function"
          detail="Operands that nothing defines become arguments"
          onSelect={() => void wrapInFunction()}
        />
      </Menu>
      <Menu
        trigger={
          <Button small variant="quiet">
            Spelling <ChevronDown aria-hidden />
          </Button>
        }
      >
        <MenuItem
          title="Convert to attribute dictionaries"
          detail="{axis = 1 : i32}, as up to July 2026"
          onSelect={() => void convertSpelling('dictionary')}
        />
        <MenuItem
          title="Convert to keywords"
          detail="axis(1), as in November 2026"
          onSelect={() => void convertSpelling('keyword')}
        />
      </Menu>
    </div>
  );
}
