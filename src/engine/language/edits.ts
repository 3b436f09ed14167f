import type { TextEdit } from '../ir';

/** The edits must not overlap. */
export function applyEdits(source: string, edits: readonly TextEdit[]): string {
  let [result, copied] = ['', 0];
  for (const { span, text } of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    result += source.slice(copied, span.start) + text;
    copied = span.end;
  }
  return result + source.slice(copied);
}
