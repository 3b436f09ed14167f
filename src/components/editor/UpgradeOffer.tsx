import type { ReactNode } from 'react';
import { describeOlder } from '../../engine/api/constants';
import { useStore } from '../../state/store';
import { Button, Callout } from '../ui';
import { upgradeDocument } from './commands';
import styles from './editor.module.css';

/** For text in the spelling of an older LLVM. */
export function UpgradeOffer(): ReactNode {
  const older = useStore(({ inspection }) => inspection?.older);
  const isTextCurrent = useStore(({ document, inspectedSource }) => document.source === inspectedSource);
  if (!older) return null;
  return (
    <div className={styles.offer}>
      <Callout
        action={
          <Button small disabled={!isTextCurrent} onClick={() => void upgradeDocument()}>
            Upgrade
          </Button>
        }
      >
        {describeOlder(older)}. It runs as upgraded.
      </Callout>
    </div>
  );
}
