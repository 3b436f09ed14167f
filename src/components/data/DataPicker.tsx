import { FolderOpen } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { ReactNode } from 'react';
import { Button, FileInput } from '../ui';
import { FileDrop } from './FileDrop';
import { ReadStatus } from './ReadStatus';
import styles from './data.module.css';
import { useDataReader } from './use-data-reader';
import type { PickedData } from './use-data-reader';

export type { PickedData };

interface DataPickerProps {
  /** Names the text box; the file input is "`label` file". */
  readonly label: string;
  readonly placeholder?: string;
  /** A file that was dropped elsewhere, to be read as if it had been dropped here. */
  readonly file?: File;
  readonly onData: (data: PickedData) => void;
}

const TYPING_PAUSE_MS = 250;
/** Longer text is read but not shown: laying it out would freeze the page. */
const LONGEST_SHOWN = 50_000;
const PASTED = 'Pasted text';

/** Takes a tensor as pasted numbers or as a file. Bad input is explained in place, and never reaches `onData`. */
export function DataPicker({
  label,
  placeholder = 'Paste numbers: a list, a numpy or PyTorch print-out, or CSV. Or drop an .npy, .npz or .safetensors file.',
  file,
  onData,
}: DataPickerProps): ReactNode {
  const reader = useDataReader(onData);
  const latest = useRef(reader);
  const typing = useRef<ReturnType<typeof setTimeout>>(undefined);
  const fileInput = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  useEffect(() => {
    latest.current = reader;
  });
  useEffect(() => {
    if (file) latest.current.read({ blob: file, origin: file.name, choice: {} });
    return () => clearTimeout(typing.current);
  }, [file]);

  function readFile(blob: File): void {
    clearTimeout(typing.current);
    reader.read({ blob, origin: blob.name, choice: {} });
  }

  function readText(numbers: string): void {
    setText(numbers.length > LONGEST_SHOWN ? '' : numbers);
    clearTimeout(typing.current);
    if (numbers.trim() === '') return reader.reset();
    const request = { blob: new Blob([numbers]), origin: PASTED, choice: {} };
    typing.current = setTimeout(() => latest.current.read(request), TYPING_PAUSE_MS);
  }

  return (
    <div className={styles.picker}>
      <FileDrop className={styles.zone} onFile={readFile}>
        <textarea
          aria-label={label}
          placeholder={placeholder}
          rows={2}
          spellCheck={false}
          value={text}
          onChange={(event) => readText(event.target.value)}
          onPaste={(event) => {
            const pasted = event.clipboardData.getData('text');
            if (pasted.length <= LONGEST_SHOWN) return;
            event.preventDefault();
            readText(pasted);
          }}
        />
        <Button small onClick={() => fileInput.current?.click()}>
          <FolderOpen aria-hidden />
          Open file<span className="visually-hidden">: {label}</span>
        </Button>
        <FileInput ref={fileInput} label={`${label} file`} onFile={readFile} />
      </FileDrop>
      <ReadStatus reader={reader} />
    </div>
  );
}
