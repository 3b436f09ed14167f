const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** A larger buffer, such as a whole tensor, would hold up the page, and counts as changed. */
const MOST_BYTES_COMPARED = 2 ** 19;

const isList = (value: unknown): value is readonly unknown[] =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && value.byteLength <= MOST_BYTES_COMPARED);

/** Whether two pieces of plain data hold the same, in whatever order their keys are. 0 and -0 differ. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (isList(a) && isList(b))
    return a.constructor === b.constructor && a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  return isRecord(a) && isRecord(b) && Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}
