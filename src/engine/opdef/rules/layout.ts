export interface LayoutRules {
  /** pad and tile report unequal ranks in one shared wording, which gives both. */
  readonly sharedRankWording: boolean;
  /** pad's padding may be computed by shape ops. Before, it had to be a `tosa.const_shape`. */
  readonly computedPadding: boolean;
  /** reverse must give a result of its operand's shape and element type, not merely of its rank. */
  readonly reverseKeepsType: boolean;
  /** Who compares slice's start and size with its input and result. */
  readonly sliceBoundsChecker: 'nobody' | 'verifier' | 'validation';
  /** Who refuses a multiple of tile that is not positive. */
  readonly tileMultiplesChecker: 'verifier' | 'validation';
  /** Validation refuses -1 in the shape operands of reshape and slice. */
  readonly inferableSizesRefused: boolean;
  /** transpose and slice must keep the blocks of a block-scaled tensor whole. */
  readonly layoutKeepsBlocks: boolean;
  /** concat_shape refuses an empty list, and empty shapes in it. */
  readonly concatShapeRefusesEmpty: boolean;
  /** `tosa.variable` takes a visibility before its name. */
  readonly variableVisibility: boolean;
}
