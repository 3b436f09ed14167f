import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { useStore } from '../../state/store';
import { dataIn, isMissing } from '../../workers/data-by-hash';
import styles from '../shell/shell.module.css';
import { Callout } from '../ui';
import { listData } from './data-names';

/** Names the data that the document refers to and this browser does not have. */
export function MissingData(): ReactNode {
  const document = useStore((state) => state.document);
  const missing = useMemo(() => dataIn(document).filter(isMissing), [document]);
  if (missing.length === 0) return null;
  return (
    <div className={styles.notice} role="alert">
      <Callout tone="warning">
        Missing data: {listData(missing)} did not travel in the link, and this browser does not have it. Results that
        need it are not the sender's. Drop the data where it is used, or ask for the document file.
      </Callout>
    </div>
  );
}
