import { useEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import { createEditor } from './create-editor';
import styles from './editor.module.css';

export default function Editor(): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => createEditor(container.current!), []);
  return (
    <div className={styles.editor}>
      <div className={styles.text} ref={container} />
    </div>
  );
}
