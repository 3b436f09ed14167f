import type { ReactNode, Ref } from 'react';

interface FileInputProps {
  /** Call `click()` on it to let the user choose. */
  readonly ref: Ref<HTMLInputElement>;
  readonly label: string;
  readonly multiple?: boolean;
  readonly onFile: (file: File, ...others: File[]) => void;
}

export function FileInput({ ref, label, multiple, onFile }: FileInputProps): ReactNode {
  return (
    <input
      ref={ref}
      type="file"
      aria-label={label}
      multiple={multiple}
      hidden
      onChange={({ target }) => {
        const [file, ...others] = target.files ?? [];
        if (file) onFile(file, ...others);
        // Otherwise choosing the same file again would be no change.
        target.value = '';
      }}
    />
  );
}
