import { Copy, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { TEXT_LIMITS } from '../../state/document';
import { openSaved } from '../../state/navigation';
import type { Entry } from '../../state/saved/database';
import { causeOf, useSaved } from '../../state/saved/documents';
import { closeDialog, useStore } from '../../state/store';
import { Badge, Button, Callout, Caption, IconButton, TextField } from '../ui';
import { Dialog } from '../ui/Dialog';
import styles from './documents.module.css';
import { duplicateDocument, printSavedAt, removeDocument, renameDocument, useDocumentList } from './saved-documents';

interface Deletion {
  readonly name: string;
  readonly restore: () => Promise<void>;
}

interface RowProps {
  readonly entry: Entry;
  readonly attempt: (action: Promise<unknown>) => void;
  readonly onDeleted: (deletion: Deletion) => void;
}

const focusField = (field: HTMLInputElement | null): void => field?.select();

function DocumentRow({ entry: { id, name, savedAt }, attempt, onDeleted }: RowProps): ReactNode {
  const isOpen = useStore(({ savedId }) => savedId === id);
  const [typed, setTyped] = useState<string>();
  const isUnsaved = useSaved(({ refusals }) => refusals.has(id));
  if (typed !== undefined) {
    return (
      <form
        className={styles.entry}
        onSubmit={(event) => {
          event.preventDefault();
          setTyped(undefined);
          attempt(renameDocument(id, typed.trim()));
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
          openSaved(id);
        }}
      >
        <span>
          {name} {isOpen && <Badge tone="info">open</Badge>} {isUnsaved && <Badge tone="warning">Not saved</Badge>}
        </span>
        <small className="muted">{printSavedAt(savedAt)}</small>
      </button>
      <IconButton label="Rename" onClick={() => setTyped(name)}>
        <Pencil aria-hidden />
      </IconButton>
      <IconButton label="Duplicate" once onClick={() => attempt(duplicateDocument(id))}>
        <Copy aria-hidden />
      </IconButton>
      <IconButton
        label="Delete"
        once
        onClick={() => attempt(removeDocument(id).then((restore) => restore && onDeleted({ name, restore })))}
      >
        <Trash2 aria-hidden />
      </IconButton>
    </div>
  );
}

export default function DocumentList(): ReactNode {
  const entries = useDocumentList()?.entries ?? [];
  /** Undo takes them back one at a time, the latest first. */
  const [deletions, setDeletions] = useState<readonly Deletion[]>([]);
  const [failure, setFailure] = useState<string>();
  function attempt(action: Promise<unknown>): void {
    setFailure(undefined);
    action.catch((error: unknown) => setFailure(`Nothing was changed: ${causeOf(error)}.`));
  }
  const undo = (deletion: Deletion): void =>
    attempt(deletion.restore().then(() => setDeletions((all) => all.filter((other) => other !== deletion))));
  const latest = deletions.at(-1);
  return (
    <Dialog title="My work" onClose={closeDialog}>
      <ul className={styles.list} aria-label="Documents">
        {entries.map((entry) => (
          <li key={entry.id}>
            <DocumentRow
              entry={entry}
              attempt={attempt}
              onDeleted={(deletion) => setDeletions((all) => [...all, deletion])}
            />
          </li>
        ))}
      </ul>
      {latest && (
        <div role="alert">
          <Callout
            tone="neutral"
            action={
              <Button small once onClick={() => undo(latest)}>
                Undo
              </Button>
            }
          >
            “{latest.name}” was deleted.
          </Callout>
        </div>
      )}
      {failure && (
        <div role="alert">
          <Callout tone="warning">{failure}</Callout>
        </div>
      )}
      <Caption>These are kept in this browser only. To take one elsewhere, open it and use Share.</Caption>
    </Dialog>
  );
}
