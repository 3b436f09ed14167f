// The arithmetic of running totals. A kernel takes one of these classes as a type argument, and is compiled for each.

@unmanaged
export class F32Totals {
  @inline size(): usize {
    return 4;
  }
  @inline splat(address: usize): v128 {
    return v128.load32_splat(address);
  }
  @inline add(a: v128, b: v128): v128 {
    return f32x4.add(a, b);
  }
  @inline multiply(a: v128, b: v128): v128 {
    return f32x4.mul(a, b);
  }
}

@unmanaged
export class F64Totals {
  @inline size(): usize {
    return 8;
  }
  @inline splat(address: usize): v128 {
    return v128.load64_splat(address);
  }
  @inline add(a: v128, b: v128): v128 {
    return f64x2.add(a, b);
  }
  @inline multiply(a: v128, b: v128): v128 {
    return f64x2.mul(a, b);
  }
}

class Narrowing {
  /** Rounds f32 to nearest even by dropping its last bits. */
  @inline static drop(x: v128, bits: i32): v128 {
    const odd = v128.and(i32x4.shr_u(x, bits), i32x4.splat(1));
    const raised = i32x4.add(i32x4.add(x, i32x4.splat((1 << (bits - 1)) - 1)), odd);
    return v128.and(raised, i32x4.splat(-1 << bits));
  }

  /** Scaling by 2^112 and back turns what is past f16's range into an infinity. */
  @inline static overflowF16(x: v128): v128 {
    return f32x4.mul(f32x4.mul(x, i32x4.splat((127 + 112) << 23)), i32x4.splat((127 - 112) << 23));
  }
}

// f32 has over twice the precision of f16 and of bf16, so rounding to it first changes no sum or product of theirs.

@unmanaged
export class BF16Totals {
  @inline size(): usize {
    return 4;
  }
  @inline splat(address: usize): v128 {
    return v128.load32_splat(address);
  }
  @inline add(a: v128, b: v128): v128 {
    return Narrowing.drop(f32x4.add(a, b), 16);
  }
  @inline multiply(a: v128, b: v128): v128 {
    return Narrowing.drop(f32x4.mul(a, b), 16);
  }
}

@unmanaged
export class F16Totals {
  @inline size(): usize {
    return 4;
  }
  @inline splat(address: usize): v128 {
    return v128.load32_splat(address);
  }
  /** A sum that is subnormal in f16 is exact. */
  @inline add(a: v128, b: v128): v128 {
    return Narrowing.overflowF16(Narrowing.drop(f32x4.add(a, b), 13));
  }
  /** Adding a number whose last bit is one step of f16 rounds subnormals too. */
  @inline multiply(a: v128, b: v128): v128 {
    const product = f32x4.mul(a, b);
    const binade = i32x4.max_s(v128.and(product, i32x4.splat(0x7f800000)), i32x4.splat((127 - 14) << 23));
    const shift = i32x4.add(binade, i32x4.splat((13 << 23) | (1 << 22)));
    const rounded = Narrowing.overflowF16(f32x4.sub(f32x4.add(product, shift), shift));
    return v128.or(rounded, v128.and(product, f32x4.splat(-0.0)));
  }
}

/** The high half of each lane of the second factor must be zero. */
@unmanaged
export class I16Totals {
  @inline size(): usize {
    return 4;
  }
  @inline splat(address: usize): v128 {
    return v128.load32_splat(address);
  }
  @inline add(a: v128, b: v128): v128 {
    return i32x4.add(a, b);
  }
  @inline multiply(a: v128, b: v128): v128 {
    return i32x4.dot_i16x8_s(a, b);
  }
}

const SPILL = memory.data(32, 16);

export class Vectors {
  /** Stores less than two vectors. */
  @inline static storePart(to: usize, low: v128, high: v128, length: usize): void {
    v128.store(SPILL, low);
    v128.store(SPILL, high, 16);
    for (let i: usize = 0; i < length; i += 4) store<u32>(to + i, load<u32>(SPILL + i));
  }
}
