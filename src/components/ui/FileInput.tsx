import type { ReactNode, Ref } from 'react';

interface FileInputProps {
  /** Call `click()` on it to let the user choose. */
  readonly ref: Ref<HTMLInputElement>;
  readonly label: string;
  readonly onFile: (file: File) => void;
}

export function FileInput({ ref, label, onFile }: FileInputProps): ReactNode {
  return (
    <input
      ref={ref}
      type="file"
      aria-label={label}
      hidden
      onChange={({ target }) => {
        if (target.files?.[0]) onFile(target.files[0]);
        // Otherwise choosing the same file again would be no change.
        target.value = '';
      }}
    />
  );
}
