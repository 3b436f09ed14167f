import { useEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import { useIsSpare } from '../../state/presenting';
import { useStore } from '../../state/store';
import { CleanUpOffer } from './CleanUpOffer';
import { createEditor } from './create-editor';
import styles from './editor.module.css';
import { Toolbar } from './Toolbar';
import { UpgradeOffer } from './UpgradeOffer';

export default function Editor(): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const opened = useStore((state) => state.opened);
  const isSpare = useIsSpare();
  useEffect(() => createEditor(container.current!), []);
  return (
    <div className={styles.editor}>
      {!isSpare && <Toolbar />}
      <CleanUpOffer key={opened} />
      <UpgradeOffer />
      <div className={styles.text} ref={container} />
    </div>
  );
}
