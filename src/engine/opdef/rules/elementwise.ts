export interface ElementwiseRules {
  /** A TOSA tensor constraint says why a block-scaled type fails it, and names the element types of every tensor. */
  readonly detailedTensorConstraints: boolean;
  /** `BLOCK_SIZE_1` is a block size. */
  readonly blockSizeOne: boolean;
  /** The types that an `acc_type` attribute may name. */
  readonly accumulatorTypes: readonly string[];
  /** The verifier compares the result shapes of mul and rescale with those of their inputs. */
  readonly verifiesScaledShapes: boolean;
  /** The verifier, not only validation, looks at the values of mul's shift and of rescale's zero points. */
  readonly verifiesScalingConstants: boolean;
  /** cast has the attribute `input_unsigned`. */
  readonly unsignedCast: boolean;
  /** apply_scale takes vectors of rank 0. */
  readonly scalesRankZeroVectors: boolean;
}
