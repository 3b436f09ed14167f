import { LIMITS } from '../../ir';
import type { Span } from '../../ir';

/** Where a piece stands in the output of `-mlir-print-ir-after-all` and its kin. */
export interface PassDump {
  /** The pass's flag, such as `arith-expand`. */
  readonly pass: string;
  /** `output` is what `mlir-opt` printed once it was done. */
  readonly when: 'before' | 'after' | 'output';
}

export interface PieceSpan extends Span {
  readonly dump?: PassDump;
}

const MARKER = /^\uFEFF?[ \t]*\/\/ -----(?:\/\/ IR Dump (Before|After) ([^\n]{1,2000}?) \/\/----- \/\/)?[ \t]*$/gm;

/** A dump ends with an empty line, after which the output follows without a heading. */
const END_OF_DUMP = /^(?:\}|#-\}|#loc)[^\n]*\n[ \t\r]*\n\s*(?=module\b|"builtin\.module"|[#!][\w.]+ =)/gm;

function dumpOf(when: string | undefined, title = ''): PassDump | undefined {
  if (when === undefined) return undefined;
  const [, name = title, flag] = /^(.*?) (?:Failed )?\(([^'()]+)\)/.exec(title) ?? [];
  return { pass: flag ?? name, when: when === 'Before' ? 'before' : 'after' };
}

function splitOffOutput(source: string, last: PieceSpan): PieceSpan[] {
  const { start, end, dump } = last;
  const gap = dump && [...source.slice(start, end).matchAll(END_OF_DUMP)].at(-1);
  if (!gap) return [last];
  const cut = start + gap.index + gap[0].length;
  return [
    { start, end: cut, dump },
    { start: cut, end, dump: { pass: dump.pass, when: 'output' } },
  ];
}

/** The pieces between `// -----` lines and the headings of pass dumps; undefined if they are past their limit. */
export function splitPieces(source: string): PieceSpan[] | undefined {
  const pieces: PieceSpan[] = [];
  let start = 0;
  let dump: PassDump | undefined;
  for (const marker of source.matchAll(MARKER)) {
    if (pieces.push({ start, end: marker.index, dump }) >= LIMITS.pieces) return undefined;
    start = marker.index + marker[0].length;
    dump = dumpOf(marker[1], marker[2]);
  }
  return [...pieces, ...splitOffOutput(source, { start, end: source.length, dump })];
}
