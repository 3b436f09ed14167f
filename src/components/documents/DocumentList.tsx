import { Copy, Pencil, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { ReactNode } from 'react';
import { TEXT_LIMITS } from '../../state/document';
import { openSaved } from '../../state/navigation';
import { closeDialog, useStore } from '../../state/store';
import { Badge, Button, Callout, Caption, IconButton, TextField } from '../ui';
import { Dialog } from '../ui/Dialog';
import styles from './documents.module.css';
import { deleteDocument, duplicateDocument, listDocuments, printSavedAt, renameDocument } from './saved-documents';
import type { ListedDocument } from './saved-documents';

interface Outcome {
  readonly text: string;
  readonly undo?: () => void;
}

interface EntryProps {
  readonly entry: ListedDocument;
  readonly attempt: (action: () => Outcome | void) => void;
}

const focusField = (field: HTMLInputElement | null): void => field?.select();

function Entry({ entry: { id, name, savedAt }, attempt }: EntryProps): ReactNode {
  const isOpen = useStore(({ savedId }) => savedId === id);
  const [typed, setTyped] = useState<string>();
  const shownName = name ?? 'Unreadable';
  if (typed !== undefined) {
    return (
      <form
        className={styles.entry}
        onSubmit={(event) => {
          event.preventDefault();
          setTyped(undefined);
          attempt(() => renameDocument(id, typed.trim()));
        }}
      >
        <TextField
          ref={focusField}
          label="Name"
          width={36}
          maxLength={TEXT_LIMITS.title}
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit" variant="primary">
          Rename
        </Button>
        <Button onClick={() => setTyped(undefined)}>Cancel</Button>
      </form>
    );
  }
  return (
    <div className={styles.entry}>
      <button
        type="button"
        className={styles.open}
        onClick={() => {
          closeDialog();
          if (!isOpen) openSaved(id);
        }}
      >
        <span>
          {shownName} {isOpen && <Badge tone="info">open</Badge>}
        </span>
        <small className="muted">{printSavedAt(savedAt)}</small>
      </button>
      <IconButton label="Rename" disabled={!name} onClick={() => setTyped(name)}>
        <Pencil aria-hidden />
      </IconButton>
      <IconButton label="Duplicate" disabled={!name} onClick={() => attempt(() => duplicateDocument(id))}>
        <Copy aria-hidden />
      </IconButton>
      <IconButton
        label="Delete"
        onClick={() => attempt(() => ({ text: `“${shownName}” was deleted.`, undo: deleteDocument(id) }))}
      >
        <Trash2 aria-hidden />
      </IconButton>
    </div>
  );
}

export default function DocumentList(): ReactNode {
  const [documents = [], setDocuments] = useState(() => listDocuments());
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => {
    const refresh = (): void => setDocuments(listDocuments());
    // A save may have come since the first render, which React can hold back while it loads the dialog.
    refresh();
    addEventListener('storage', refresh);
    const unsubscribe = useStore.subscribe(({ savedId }, before) => savedId !== before.savedId && refresh());
    return () => {
      removeEventListener('storage', refresh);
      unsubscribe();
    };
  }, []);
  const attempt: EntryProps['attempt'] = (action) => {
    try {
      setOutcome(action() ?? undefined);
    } catch (error) {
      const cause =
        error instanceof DOMException ? "this browser's storage is full or blocked" : (error as Error).message;
      setOutcome({ text: `Nothing was changed: ${cause}.` });
    }
    setDocuments(listDocuments());
  };
  const undo = outcome?.undo;
  return (
    <Dialog title="My work" onClose={closeDialog}>
      <ul className={styles.list} aria-label="Documents">
        {documents.map((entry) => (
          <li key={entry.id}>
            <Entry entry={entry} attempt={attempt} />
          </li>
        ))}
      </ul>
      {outcome && (
        <div role="alert">
          <Callout
            tone={undo ? 'neutral' : 'warning'}
            action={
              undo && (
                <Button small onClick={() => attempt(undo)}>
                  Undo
                </Button>
              )
            }
          >
            {outcome.text}
          </Callout>
        </div>
      )}
      <Caption>These are kept in this browser only. To take one elsewhere, open it and use Share.</Caption>
    </Dialog>
  );
}
