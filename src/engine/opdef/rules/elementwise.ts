export interface ElementwiseRules {
  /** A TOSA tensor constraint says why a block-scaled type fails it, and names the element types of every tensor. */
  readonly detailedTensorConstraints: boolean;
  /** `BLOCK_SIZE_1` is a block size. */
  readonly blockSizeOne: boolean;
  /** The types that an `acc_type` attribute may name. */
  readonly accumulatorTypes: readonly string[];
}
