export interface CoreRules {
  /** TOSA's custom forms use clauses such as `axis(1)`, and refuse an op's own attributes in the braces. */
  readonly keywordSpelling: boolean;
  /** `!tosa.block_scaled` exists. */
  readonly blockScaledType: boolean;
  /** `f8E5M3FNU` exists. */
  readonly e5m3Type: boolean;
  /** `mxi8` is another name for `!tosa.mxint8`. */
  readonly builtinMxInt8: boolean;
  /** `dense<type : elements>` is read. */
  readonly typeFirstDense: boolean;
  /** The hex form of i1 elements holds eight to a byte. */
  readonly packedBoolData: boolean;
  /** A decimal literal is rounded once, to its type, and not first to f64. */
  readonly directFloatLiterals: boolean;
  /** A negative literal of a float type without a sign is an error. */
  readonly refusesNegativeUnsignedFloats: boolean;
}
