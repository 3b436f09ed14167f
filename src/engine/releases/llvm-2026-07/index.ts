import { TOSA_EXTENSIONS } from '../../opdef';
import type { ReleaseDifference } from '../derive';
import { LLVM_22 } from '../llvm-22';
import { support } from './support';

export const JULY_2026: ReleaseDifference = {
  id: 'llvm-2026-07',
  title: 'main, July 2026',
  summary: '!tosa.block_scaled, the mx_* extensions, FP8 and MXFP resize, and f8E5M3FNU.',
  addedOps: [
    'arith.convertf',
    'arith.flush_denormals',
    'arith.subui_extended',
    'tosa.avg_pool2d_adaptive',
    'tosa.max_pool2d_adaptive',
    'tosa.conv2d_block_scaled',
    'tosa.matmul_t',
    'tosa.assert_equal_shape',
    'tosa.reshape_block_scaled',
    'tosa.row_gather',
    'tosa.row_gather_block_scaled',
  ],
  rules: {
    blockScaledType: true,
    floatTypes: [...LLVM_22.rules.floatTypes, 'f8E5M3FNU'],
    typeFirstDense: true,
    packedBoolData: false,

    zeroWidthArithmetic: false,
    roundedFloatArithmetic: true,
    nonNegativeFlag: true,
    signlessConstantElements: true,
    scalableConstantVerb: 'initializing',

    blockSizeOne: true,
    accumulatorTypes: ['i32', 'i48', 'f16', 'f32', 'bf16'],
    verifiesScaledShapes: true,
    scalesRankZeroVectors: true,

    averagePoolKeepsType: true,
    convolutionVerifiesModes: false,
    matmulVerifiesShapes: true,

    sharedRankWording: true,
    computedPadding: true,
    reverseKeepsType: true,
    sliceBoundsChecker: 'verifier',
    inferableSizesRefused: true,
    concatShapeRefusesEmpty: true,

    extensions: [...TOSA_EXTENSIONS.keys()],
    draftVersionName: '1.1.draft',
    targetChecksProfiles: true,
    attachChecksTarget: true,
    listsAlternatives: true,
    declaredExtensions: {},
    levelErrorsShowValues: true,
    shapeLengthLimit: 'MAX_SHAPE_LEN',
    checksVariableElementType: true,
    signatureCheck: 'no-shapes',
  },
  support,
};
