import type { ReleaseDifference } from '../derive';
import { support } from './support';

export const NOVEMBER_2026: ReleaseDifference = {
  id: 'llvm-2026-11',
  title: 'main, November 2026',
  summary: 'Keyword spelling such as axis(1), argmin, and matmul of any rank.',
  addedOps: [
    'arith.maximumnumf',
    'arith.minimumnumf',
    'tosa.argmin',
    'tosa.compose_block_scaled',
    'tosa.decompose_block_scaled',
  ],
  rules: {
    keywordSpelling: true,
    builtinMxInt8: true,
    directFloatLiterals: true,
    refusesNegativeUnsignedFloats: true,

    detailedTensorConstraints: true,
    accumulatorTypes: ['i32', 'i48', 'i64', 'f16', 'f32', 'bf16'],
    verifiesScalingConstants: false,
    unsignedCast: true,

    matmulOfAnyRank: true,
    resizeVerifiesSizes: false,

    sliceBoundsChecker: 'validation',
    tileMultiplesChecker: 'validation',
    layoutKeepsBlocks: true,
    variableVisibility: true,

    signatureCheck: 'full',
    firstFailureOnly: true,
    errorIfNeedsStrict: false,
  },
  support,
};
