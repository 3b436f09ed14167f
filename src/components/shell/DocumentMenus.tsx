import { ChevronDown } from 'lucide-react';
import { useRef } from 'react';
import type { ReactNode } from 'react';
import { EXAMPLES } from '../../examples';
import { openExample, openFile, openSaved } from '../../state/navigation';
import { listSaved, loadSaved } from '../../state/saved-work';
import { Button, Menu, MenuHeading, MenuItem } from '../ui';

const MOST_SAVED_SHOWN = 30;

function titleOfSaved(id: string): string {
  try {
    const source = loadSaved(id)?.source ?? '';
    return /func\.func[^@]{0,20}(@[\w$.]+)/.exec(source)?.[1] ?? (source.trim().slice(0, 40) || 'Empty');
  } catch {
    return 'Unreadable';
  }
}

function SavedItems(): ReactNode {
  const entries = listSaved().slice(0, MOST_SAVED_SHOWN);
  if (entries.length === 0) return <MenuHeading>What you type is saved in this browser and listed here.</MenuHeading>;
  return entries.map(({ id, savedAt }) => (
    <MenuItem key={id} title={titleOfSaved(id)} detail={savedAt.toLocaleString()} onSelect={() => openSaved(id)} />
  ));
}

export function DocumentMenus(): ReactNode {
  const fileInput = useRef<HTMLInputElement>(null);
  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet">
            Examples <ChevronDown aria-hidden />
          </Button>
        }
      >
        {EXAMPLES.map(({ id, title, summary }) => (
          <MenuItem key={id} title={title} detail={summary} onSelect={() => openExample(id)} />
        ))}
      </Menu>
      <Menu
        trigger={
          <Button variant="quiet">
            My work <ChevronDown aria-hidden />
          </Button>
        }
      >
        <MenuItem
          title="Open file…"
          detail="A .mlir file, or one that Share wrote"
          onSelect={() => fileInput.current?.click()}
        />
        <SavedItems />
      </Menu>
      <input
        ref={fileInput}
        type="file"
        aria-label="File to open"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void openFile(target.files[0]);
          target.value = '';
        }}
      />
    </>
  );
}
