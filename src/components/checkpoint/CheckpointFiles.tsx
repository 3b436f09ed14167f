import { FolderOpen } from 'lucide-react';
import { useRef } from 'react';
import type { ReactNode } from 'react';
import { listSome, printBytes } from '../../engine/api/constants';
import { useView } from '../../state/store';
import { changeViewUndoably } from '../../state/undo';
import { FileDrop } from '../data/FileDrop';
import { Button, Callout, Caption, FileInput, Row } from '../ui';
import styles from './checkpoint.module.css';
import { takeCheckpoint, useCheckpointFiles } from './files';
import type { FileRole } from './files';

const WORDS = {
  files: { label: 'Checkpoint', invitation: 'Drop a .safetensors or .gguf file of any size, or all its shards.' },
  originals: {
    label: 'Original weights',
    invitation: 'Drop the original weights here to see the error, and which rule chose the scales.',
  },
};

export function CheckpointFiles({ holding }: { readonly holding: FileRole }): ReactNode {
  const { checkpoint } = useView('compare');
  const { missing } = useCheckpointFiles(holding);
  const [named, { label, invitation }] = [checkpoint[holding], WORDS[holding]];
  const input = useRef<HTMLInputElement>(null);
  const take = (...files: File[]): void => void takeCheckpoint(holding, files);
  const remove = (): void =>
    changeViewUndoably('compare', { checkpoint: { ...checkpoint, [holding]: [] } }, `Closed ${named[0]!.origin}.`);
  return (
    <FileDrop className={styles.zone} onFile={take}>
      <Row>
        <Caption>
          {named.length === 0
            ? invitation
            : `${label}: ${listSome(named.map(({ origin }) => origin))}, ${printBytes(named.reduce((sum, { byteLength }) => sum + byteLength, 0))}.`}
        </Caption>
        <Button small onClick={() => input.current?.click()}>
          <FolderOpen aria-hidden />
          Open<span className="visually-hidden">: {label}</span>
        </Button>
        {named.length > 0 && (
          <Button small variant="quiet" aria-label={`Close: ${label}`} onClick={remove}>
            Close
          </Button>
        )}
        <FileInput ref={input} multiple label={`${label} file`} onFile={take} />
      </Row>
      {missing.length > 0 && (
        <Callout tone="warning">
          Drop {listSome(missing)} again: a large file is read where it lies, and is neither saved nor put in a link.
        </Callout>
      )}
    </FileDrop>
  );
}
