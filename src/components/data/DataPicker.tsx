import { FolderOpen } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import type { Expected } from '../../engine/api';
import { Button, FileInput } from '../ui';
import { FileDrop } from './FileDrop';
import { LONGEST_SHOWN, pickerAt, usePicker } from './pickers';
import type { PickedData, Recipient } from './pickers';
import { ReadStatus } from './ReadStatus';
import styles from './data.module.css';

export type { PickedData };

interface DataPickerProps {
  /** Names the text box; the file input is "`label` file". */
  readonly label: string;
  /** The key under which the text, the file and the choices outlive this component; the label unless given. */
  readonly place?: string;
  readonly placeholder?: string;
  /** A file that was dropped elsewhere, to be read once as if it had been dropped here. */
  readonly file?: File;
  readonly expected?: Expected;
  /** May be called after a tab change, so it must not write back state that it captured. */
  readonly onData: Recipient['onData'];
  /** The user emptied the box. */
  readonly onClear?: () => void;
}

const taken = new WeakSet<File>();

/** Takes a tensor as pasted numbers or as a file. Bad input is explained in place, and never reaches `onData`. */
export function DataPicker({
  label,
  place = label,
  placeholder = 'Paste numbers: a list, a numpy or PyTorch print-out, or CSV. Or drop an .npy, .npz or .safetensors file.',
  file,
  expected,
  onData,
  onClear,
}: DataPickerProps): ReactNode {
  const picker = pickerAt(place);
  const state = usePicker(place);
  const fileInput = useRef<HTMLInputElement>(null);
  useEffect(() => picker.serve({ expected: expected ?? {}, onData, onClear }));
  useEffect(() => {
    if (!file || taken.has(file)) return;
    taken.add(file);
    picker.takeFile(file);
  }, [picker, file]);

  return (
    <div className={styles.picker}>
      <FileDrop className={styles.zone} onFile={(dropped) => picker.takeFile(dropped)}>
        <textarea
          aria-label={label}
          placeholder={placeholder}
          rows={2}
          spellCheck={false}
          value={state.text}
          onChange={({ target, nativeEvent }) =>
            picker.takeText(target.value, (nativeEvent as InputEvent).inputType !== 'insertFromPaste')
          }
          onPaste={(event) => {
            const pasted = event.clipboardData.getData('text');
            if (pasted.length <= LONGEST_SHOWN) return;
            event.preventDefault();
            picker.takeText(pasted, false);
          }}
        />
        <Button small onClick={() => fileInput.current?.click()}>
          <FolderOpen aria-hidden />
          Open file<span className="visually-hidden">: {label}</span>
        </Button>
        <FileInput ref={fileInput} label={`${label} file`} onFile={(chosen) => picker.takeFile(chosen)} />
      </FileDrop>
      <ReadStatus state={state} onChoose={(choice) => picker.choose(choice)} onCancel={() => picker.cancel()} />
    </div>
  );
}
