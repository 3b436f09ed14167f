// Moving codes and lanes about.

/** Tiles of this many elements a side keep both the rows and the columns of a transpose in the cache. */
const TILE: usize = 32;

class Plane {
  /** Copies four rows of four 32-bit codes, each of which is read as a column. */
  @inline static transposeFour(to: usize, toRow: usize, from: usize, fromColumn: usize): void {
    const c0 = v128.load(from);
    const c1 = v128.load(from + fromColumn);
    const c2 = v128.load(from + fromColumn * 2);
    const c3 = v128.load(from + fromColumn * 3);
    const top01 = i32x4.shuffle(c0, c1, 0, 4, 1, 5);
    const top23 = i32x4.shuffle(c2, c3, 0, 4, 1, 5);
    const bottom01 = i32x4.shuffle(c0, c1, 2, 6, 3, 7);
    const bottom23 = i32x4.shuffle(c2, c3, 2, 6, 3, 7);
    v128.store(to, i64x2.shuffle(top01, top23, 0, 2));
    v128.store(to + toRow, i64x2.shuffle(top01, top23, 1, 3));
    v128.store(to + toRow * 2, i64x2.shuffle(bottom01, bottom23, 0, 2));
    v128.store(to + toRow * 3, i64x2.shuffle(bottom01, bottom23, 1, 3));
  }
}

function copyPlaneOf<T>(to: usize, from: usize, plane: usize): void {
  const rowCount = load<usize>(plane);
  const fromRow = load<usize>(plane, 4);
  const toRow = load<usize>(plane, 8);
  const columnCount = load<usize>(plane, 12);
  const fromColumn = load<usize>(plane, 16);
  const toColumn = load<usize>(plane, 20);
  if (fromColumn === sizeof<T>() && toColumn === sizeof<T>()) {
    const length = columnCount * sizeof<T>();
    for (let row: usize = 0; row < rowCount; row++, to += toRow, from += fromRow) {
      let i: usize = 0;
      for (; i + 16 <= length; i += 16) v128.store(to + i, v128.load(from + i));
      for (; i < length; i += sizeof<T>()) store<T>(to + i, load<T>(from + i));
    }
    return;
  }
  const transposes = sizeof<T>() === 4 && fromRow === 4 && toColumn === 4;
  for (let left: usize = 0; left < columnCount; left += TILE) {
    const width = min(TILE, columnCount - left);
    let row: usize = 0;
    if (transposes && width >= 4) {
      for (; row + 4 <= rowCount; row += 4) {
        for (let i: usize = 0; i < width; i += 4) {
          // The last four overlap those before them.
          const column = left + min(i, width - 4);
          Plane.transposeFour(to + row * toRow + column * 4, toRow, from + row * 4 + column * fromColumn, fromColumn);
        }
      }
    }
    for (; row < rowCount; row++) {
      let target = to + row * toRow + left * toColumn;
      let source = from + row * fromRow + left * fromColumn;
      for (let i: usize = 0; i < width; i++, target += toColumn, source += fromColumn)
        store<T>(target, load<T>(source));
    }
  }
}

/** `axes` lists two triples or more, outermost first: a size, and the steps in `from` and in `to`. */
export function copyBox(width: i32, to: usize, from: usize, axes: usize, axisCount: usize): void {
  if (axisCount > 2) {
    for (let i: usize = 0; i < load<usize>(axes); i++)
      copyBox(width, to + i * load<usize>(axes, 8), from + i * load<usize>(axes, 4), axes + 12, axisCount - 1);
  } else if (width === 1) copyPlaneOf<u8>(to, from, axes);
  else if (width === 2) copyPlaneOf<u16>(to, from, axes);
  else if (width === 4) copyPlaneOf<u32>(to, from, axes);
  else copyPlaneOf<u64>(to, from, axes);
}

/**
 * Gives `count` lanes of a broadcast operand, from element `first` of the result on. `axes` lists two pairs or more,
 * innermost first: a size, and the step in `from`. The innermost step is one lane or none.
 */
export function broadcast(
  size: usize,
  to: usize,
  from: usize,
  axes: usize,
  axisCount: usize,
  first: usize,
  count: usize,
): void {
  const columnCount = load<usize>(axes);
  const repeats = load<usize>(axes, 4) === 0;
  const rowCount = load<usize>(axes, 8);
  const rowStep = load<usize>(axes, 12);
  let column = first % columnCount;
  let row = (first / columnCount) % rowCount;
  for (let plane = first / columnCount / rowCount; count > 0; plane++, row = 0) {
    let source = from + row * rowStep;
    for (let axis: usize = 2, rest = plane; axis < axisCount; axis++) {
      source += (rest % load<usize>(axes + axis * 8)) * load<usize>(axes + axis * 8, 4);
      rest /= load<usize>(axes + axis * 8);
    }
    for (; row < rowCount && count > 0; row++, column = 0, source += rowStep) {
      const taken = min(columnCount - column, count);
      const length = taken * size;
      if (repeats) {
        const lanes = size === 4 ? v128.load32_splat(source) : v128.load64_splat(source);
        for (let i: usize = 0; i < length; i += 16) v128.store(to + i, lanes);
      } else {
        const start = source + column * size;
        for (let i: usize = 0; i < length; i += 16) v128.store(to + i, v128.load(start + i));
      }
      to += length;
      count -= taken;
    }
  }
}
