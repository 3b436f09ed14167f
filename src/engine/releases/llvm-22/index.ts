import type { Release } from '../../opdef';
import { supportTable } from '../support-notation';
import { support } from './support';

const FLOAT_TYPES = `f64 f32 tf32 f16 bf16 f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f8E8M0FNU
  f6E2M3FN f6E3M2FN f4E2M1FN`;
const EXTENSIONS_OF_1_0 = 'int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround dynamic';

export const LLVM_22: Omit<Release, 'ops'> = {
  id: 'llvm-22',
  title: 'LLVM 22',
  summary: 'The 22.1 release.',
  rules: {
    keywordSpelling: false,
    blockScaledType: false,
    floatTypes: FLOAT_TYPES.split(/\s+/),
    builtinMxInt8: false,
    typeFirstDense: false,
    packedBoolData: true,
    directFloatLiterals: false,
    refusesNegativeUnsignedFloats: false,

    zeroWidthArithmetic: true,
    roundedFloatArithmetic: false,
    nonNegativeFlag: false,
    signlessConstantElements: false,
    scalableConstantVerb: 'intializing',

    detailedTensorConstraints: false,
    blockSizeOne: false,
    accumulatorTypes: ['i32', 'i48', 'f16', 'f32'],
    verifiesScaledShapes: false,
    verifiesScalingConstants: true,
    unsignedCast: false,
    scalesRankZeroVectors: false,

    averagePoolKeepsType: false,
    convolutionVerifiesModes: true,
    matmulVerifiesShapes: false,
    matmulOfAnyRank: false,
    resizeVerifiesSizes: true,

    sharedRankWording: false,
    computedPadding: false,
    reverseKeepsType: false,
    sliceBoundsChecker: 'nobody',
    tileMultiplesChecker: 'verifier',
    inferableSizesRefused: false,
    layoutKeepsBlocks: false,
    concatShapeRefusesEmpty: false,
    variableVisibility: false,

    extensions: [...EXTENSIONS_OF_1_0.split(' '), 'mxfp', 'int64', 'shape'],
    draftVersionName: '1.1',
    targetChecksProfiles: false,
    attachChecksTarget: false,
    listsAlternatives: false,
    declaredExtensions: { 'tosa.dim': ['shape'] },
    levelErrorsShowValues: false,
    shapeLengthLimit: 'MAX_RANK',
    checksVariableElementType: false,
    signatureCheck: 'none',
    firstFailureOnly: false,
    errorIfNeedsStrict: true,
  },
  support: supportTable(support),
};
