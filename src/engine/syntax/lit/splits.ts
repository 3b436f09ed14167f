import type { Span } from '../../ir';

/** The pieces between `// -----` lines. */
export function splitPieces(source: string): Span[] {
  const pieces: Span[] = [];
  let start = 0;
  for (const marker of source.matchAll(/^\uFEFF?[ \t]*\/\/ -----[ \t]*$/gm)) {
    pieces.push({ start, end: marker.index });
    start = marker.index + marker[0].length;
  }
  return [...pieces, { start, end: source.length }];
}
