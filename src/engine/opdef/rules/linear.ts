export interface LinearRules {
  /** The verifier wants an average pool's input and output to have one element type. */
  readonly averagePoolKeepsType: boolean;
  /** The verifier checks a convolution's fp8 pairing and accumulator, rather than leave them to validation. */
  readonly convolutionVerifiesModes: boolean;
  readonly matmulVerifiesShapes: boolean;
  /** Matrix products take any rank from 2, and broadcast the batch dimensions of both sides. */
  readonly matmulOfAnyRank: boolean;
  /** The verifier checks resize's scale and output size, rather than leave them to validation. */
  readonly resizeVerifiesSizes: boolean;
}
