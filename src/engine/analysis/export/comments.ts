// The page imports this file.

/** MLIR comments. The space keeps lit and FileCheck from taking a name or a message in them for a directive. */
export const commentsOf = (lines: readonly string[]): string =>
  lines.map((line) => `// ${line.replace(/\s+/g, ' ').replace(/([A-Z}][\d ]*):/g, '$1 :')}\n`).join('');
