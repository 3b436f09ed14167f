const MOST_EDITS = 2;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, k) => k);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let k = 0; k < b.length; k++) {
      next.push(Math.min(row[k]! + Number(a[i] !== b[k]), row[k + 1]! + 1, next[k]! + 1));
    }
    row = next;
  }
  return row[b.length]!;
}

/** The one name that `written` is most likely a slip for, if there is one. */
export function likelyMeant(written: string, names: Iterable<string>): string | undefined {
  const near = [...names]
    .filter((name) => Math.abs(name.length - written.length) <= MOST_EDITS)
    .map((name) => ({ name, edits: editDistance(written.toLowerCase(), name) }))
    .sort((a, b) => a.edits - b.edits);
  const [best, second] = near;
  return best && best.edits <= MOST_EDITS && best.edits !== second?.edits ? best.name : undefined;
}
