export interface ArithRules {
  /** arith's ops take `i0`. Where they do not, their constraints say so. */
  readonly zeroWidthArithmetic: boolean;
  /** addf, subf, mulf and divf take a rounding keyword. */
  readonly roundedFloatArithmetic: boolean;
  /** extui, uitofp and index_castui take `nneg`. */
  readonly nonNegativeFlag: boolean;
  /** The integers of a shaped `arith.constant` must be signless, as those of a scalar one always must. */
  readonly signlessConstantElements: boolean;
  /** The first word of the error for a scalable vector constant that is not a splat. */
  readonly scalableConstantVerb: 'intializing' | 'initializing';
}
