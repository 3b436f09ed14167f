import { useMemo, useRef } from 'react';
import type { ReactNode } from 'react';
import { useStore } from '../../state/store';
import { dataIn, isMissing } from '../../workers/data-by-hash';
import styles from '../shell/shell.module.css';
import { Button, Callout, FileInput } from '../ui';
import { listData } from './data-names';
import { supplyData } from './supply-data';

/** Names the data that the document refers to and this browser does not have. */
export function MissingData(): ReactNode {
  const document = useStore((state) => state.document);
  const missing = useMemo(() => dataIn(document).filter(isMissing), [document]);
  const fileInput = useRef<HTMLInputElement>(null);
  if (missing.length === 0) return null;
  return (
    <div className={styles.notice} role="alert">
      <Callout
        tone="warning"
        action={
          <Button small onClick={() => fileInput.current?.click()}>
            Choose the file…
          </Button>
        }
      >
        Missing data: {listData(missing)} did not travel in the link, and this browser does not have it. Until you give
        it, results that need it are not the sender's. The sender can also share the whole document as a file.
      </Callout>
      <FileInput ref={fileInput} label="Missing file" onFile={(file) => void supplyData(file, missing)} />
    </div>
  );
}
