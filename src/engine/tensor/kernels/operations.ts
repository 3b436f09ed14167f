// The codes by which the engine tells a kernel what to do. AssemblyScript compiles this file too.

/** How numbers are held while they are computed. */
export enum Lanes {
  I32,
  U32,
  F32,
  F64,
}

export enum Unary {
  Negate,
  Abs,
  Ceil,
  Floor,
  Trunc,
  Nearest,
  Sqrt,
}

export enum Binary {
  Add,
  Subtract,
  Multiply,
  Divide,
  Max,
  Min,
}

/** On the low 32 bits of integers. A shift counts modulo 32. */
export enum Bitwise {
  And,
  Or,
  Xor,
  AddLow,
  MultiplyLow,
  ShiftLeft,
  ShiftRight,
  ShiftRightUnsigned,
}

/** Bits of a set of the ways in which a comparison can come out. */
export enum Outcome {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Unordered = 8,
}

/** In the order of `ROUNDING_MODES`. */
export enum Rounding {
  NearestEven,
  Downward,
  Upward,
  TowardZero,
  NearestAway,
}

/** The arithmetic of a running total. `I16` sums products of 16-bit integers in 32 bits. */
export enum Accumulation {
  F32,
  F64,
  F16,
  BF16,
  I16,
}

export enum Combination {
  Sum,
  Product,
  Max,
  Min,
  SumOfProducts,
}

/** How the values of a block become elements: over a scale in f64, or by its reciprocal in f32 and then in three ways. */
export enum BlockMethod {
  Divide,
  Multiply,
  GgmlNibble,
  Codebook,
}

/** The places in a block's record of f64s. Most are the fields of a `BlockScale`. */
export enum BlockField {
  Count,
  Low,
  High,
  Extreme,
  Factor,
  Reciprocal,
  ZeroPoint,
  Origin,
  Minimum,
  Error,
  Size,
}

/** The places in a record of the totals of some errors. */
export enum ErrorField {
  Signal,
  Noise,
  Largest,
  Flushed,
  Size,
}
