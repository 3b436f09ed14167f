/**
 * Applies the orthonormal Hadamard transform in place. It is its own inverse. A length that is no power of two is
 * taken in pieces that are, the longest first: 640 as 512 and 128.
 */
export function rotate(values: Float64Array, start: number, end: number): void {
  while (start < end) {
    const length = 1 << (31 - Math.clz32(end - start));
    const stop = start + length;
    for (let half = 1; half < length; half *= 2) {
      for (let pair = start; pair < stop; pair += 2 * half) {
        for (let i = pair; i < pair + half; i++) {
          const a = values[i]!;
          const b = values[i + half]!;
          values[i] = a + b;
          values[i + half] = a - b;
        }
      }
    }
    const norm = 1 / Math.sqrt(length);
    for (let i = start; i < stop; i++) values[i]! *= norm;
    start = stop;
  }
}
