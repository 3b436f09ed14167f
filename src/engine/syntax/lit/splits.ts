import { LIMITS } from '../../ir';
import type { Span } from '../../ir';

/** The pieces between `// -----` lines; undefined if they are past their limit. */
export function splitPieces(source: string): Span[] | undefined {
  const pieces: Span[] = [];
  let start = 0;
  for (const marker of source.matchAll(/^\uFEFF?[ \t]*\/\/ -----[ \t]*$/gm)) {
    if (pieces.push({ start, end: marker.index }) >= LIMITS.pieces) return undefined;
    start = marker.index + marker[0].length;
  }
  return [...pieces, { start, end: source.length }];
}
