// How older text is spoken of. The page imports this file, so it must not bring in the upgrade itself.

const MOST_SPELLINGS_NAMED = 3;

/** A sentence without its full stop. */
export function describeOlder(spellings: readonly string[]): string {
  const hidden = spellings.length - MOST_SPELLINGS_NAMED;
  const named = spellings.slice(0, MOST_SPELLINGS_NAMED).join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
  return `This text is written as LLVM 15 to 21 wrote it (${named})`;
}
