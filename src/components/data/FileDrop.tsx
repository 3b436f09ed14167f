import { useState } from 'react';
import type { ReactNode } from 'react';

interface FileDropProps {
  readonly className?: string;
  readonly onFile: (file: File, ...others: File[]) => void;
  readonly children: ReactNode;
}

/** An area that takes a dropped file. It has `data-dragged-over` while one is held over it. */
export function FileDrop({ className, onFile, children }: FileDropProps): ReactNode {
  const [isDraggedOver, setDraggedOver] = useState(false);
  return (
    <div
      className={className}
      data-dragged-over={isDraggedOver || undefined}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        setDraggedOver(true);
      }}
      onDragLeave={() => setDraggedOver(false)}
      onDrop={(event) => {
        const [file, ...others] = event.dataTransfer.files;
        if (!file) return;
        event.preventDefault();
        event.stopPropagation();
        setDraggedOver(false);
        onFile(file, ...others);
      }}
    >
      {children}
    </div>
  );
}
