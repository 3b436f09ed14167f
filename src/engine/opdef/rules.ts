/** Every way in which releases differ, named for the behaviour or the message. Engine code asks these, never a release's id. */
export interface Rules {
  // Syntax and builtin types

  /** TOSA's custom forms use clauses such as `axis(1)`, and refuse an op's own attributes in the braces. */
  readonly keywordSpelling: boolean;
  /** `!tosa.block_scaled` exists. */
  readonly blockScaledType: boolean;
  /** The rows of `formats/catalog.ts` that are types. A list, so that a new row changes no release's verdict. */
  readonly floatTypes: readonly string[];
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

  // arith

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

  // TOSA types, elementwise ops and casts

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

  // TOSA pools, convolutions, products and resize

  /** The verifier wants an average pool's input and output to have one element type. */
  readonly averagePoolKeepsType: boolean;
  /** The verifier checks a convolution's fp8 pairing and accumulator, rather than leave them to validation. */
  readonly convolutionVerifiesModes: boolean;
  readonly matmulVerifiesShapes: boolean;
  /** Matrix products take any rank from 2, and broadcast the batch dimensions of both sides. */
  readonly matmulOfAnyRank: boolean;
  /** The verifier checks resize's scale and output size, rather than leave them to validation. */
  readonly resizeVerifiesSizes: boolean;

  // TOSA layout, shape and control ops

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

  // Validation

  /** The TOSA extensions that a target may name. */
  readonly extensions: readonly string[];
  /** What messages call the version 1.1.draft. */
  readonly draftVersionName: string;
  /** An extension without its profile is an error in the target itself, not in each op that uses it. */
  readonly targetChecksProfiles: boolean;
  /** `-tosa-attach-target` itself refuses a target that contradicts itself. */
  readonly attachChecksTarget: boolean;
  /** An op that the target lacks gets one message with every way to support it, not only the first thing missing. */
  readonly listsAlternatives: boolean;
  /** Ops that declare fewer extensions than their support rows use, so that strict validation refuses those rows. */
  readonly declaredExtensions: Readonly<Record<string, readonly string[]>>;
  /** A failed level check gives the limit's value and the op's. */
  readonly levelErrorsShowValues: boolean;
  /** What bounds the length of a `!tosa.shape`: MAX_RANK does so wherever ranks are checked, MAX_SHAPE_LEN in shape ops. */
  readonly shapeLengthLimit: 'MAX_RANK' | 'MAX_SHAPE_LEN';
  /** A variable's element type must be legal, as an operand's must. */
  readonly checksVariableElementType: boolean;
  /** What is asked of function signatures. Only `full` can be turned off by an option. */
  readonly signatureCheck: 'none' | 'no-shapes' | 'full';
  /** An op reports only its first failure, not one for each kind of check. */
  readonly firstFailureOnly: boolean;
  /** The specification's ERROR_IF rules are checked only with `strict-op-spec-alignment`. */
  readonly errorIfNeedsStrict: boolean;
}
