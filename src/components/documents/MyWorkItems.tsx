import type { ReactNode } from 'react';
import { createDocument } from '../../state/document';
import { openAsNewWork, openSaved } from '../../state/navigation';
import { notify, useStore } from '../../state/store';
import { fileOfSource } from '../../state/weights';
import { nameOf } from '../../state/work';
import { MenuHeading, MenuItem, download, fileNameOf } from '../ui';
import { printSavedAt, useDocumentList } from './saved-documents';

const MOST_RECENT = 8;

function saveSource(): void {
  const { document } = useStore.getState();
  fileOfSource(document.source).then(
    (file) => download(fileNameOf(nameOf(document), 'mlir'), file),
    (error: Error) => notify(`The text was not saved: ${error.message}.`),
  );
}

function Recent(): ReactNode {
  const list = useDocumentList();
  if (!list) return null;
  const documents = list.entries.slice(0, MOST_RECENT);
  const blocked = list.isBlocked && <MenuHeading>This browser's storage is blocked, so nothing is saved.</MenuHeading>;
  if (documents.length === 0)
    return blocked || <MenuHeading>What you type is saved in this browser and listed here.</MenuHeading>;
  return (
    <>
      <MenuItem
        title="All documents…"
        detail="Rename, duplicate or delete"
        onSelect={() => useStore.setState({ dialog: 'documents' })}
      />
      {blocked || <MenuHeading>Recent</MenuHeading>}
      {documents.map(({ id, name, savedAt }) => (
        <MenuItem key={id} title={name} detail={printSavedAt(savedAt)} onSelect={() => openSaved(id)} />
      ))}
    </>
  );
}

export default function MyWorkItems({ onOpenFile }: { readonly onOpenFile: () => void }): ReactNode {
  return (
    <>
      <MenuItem title="New document" onSelect={() => openAsNewWork(createDocument({ source: '' }))} />
      <MenuItem
        title="Open file…"
        detail="A program, weights, a checkpoint, a tensor or a plan. Or drop it on the page."
        onSelect={onOpenFile}
      />
      <MenuItem
        title="Open a link…"
        detail="One that any other copy of Narrowcast made"
        onSelect={() => useStore.setState({ dialog: 'link' })}
      />
      <MenuItem title="Save as .mlir" onSelect={saveSource} />
      <Recent />
    </>
  );
}
