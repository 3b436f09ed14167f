const SIGNAL_TO_NOISE = '10 log10(sum of x² / sum of error²), in dB. Each extra bit adds about 6 dB.';

export const GLOSSARY = {
  ULP: 'Unit in the last place: the gap between two neighbouring values of a format at that magnitude.',
  QSNR: `Quantization signal-to-noise ratio, also called SQNR: ${SIGNAL_TO_NOISE}`,
  MSE: 'Mean squared error.',
  E4M3: 'E and M give the number of exponent and mantissa bits. B11 in a name means a bias of 11.',
  FN: 'Finite: the format has no infinity, which frees codes for larger numbers.',
  FNUZ: 'Finite, with an unsigned zero: no infinity and no -0. The code that would be -0 is the only NaN.',
  FNU: 'Finite and unsigned: no infinity and no sign bit. Such formats serve as scales.',
  MX: 'OCP microscaling: blocks of 32 narrow elements that share one power-of-two scale.',
  NVFP4: 'Blocks of 16 fp4 elements with an f8E4M3FN scale each, under one f32 scale for the whole tensor.',
  bias: 'What is subtracted from the exponent field to give the power of two.',
  epsilon: 'The gap between neighbouring normal values, relative to the power of two below them.',
  subnormal:
    'A value below the smallest normal one. It has no implicit leading 1, so it loses precision as it nears zero.',
  clipped: 'Larger than the format can hold at this scale, so stored as its largest value.',
  overflowed: 'Finite without rounding, but stored as infinity, or as NaN in a format that has no infinity.',
  saturated: 'Past the range of the format, and stored as its largest or lowest value.',
  flushed: 'Not zero, but so small that it is stored as zero.',
  undefined:
    'No standard defines this result. Narrowcast shows its own documented choice; other implementations may differ.',
  reading:
    'How a scaling op uses a scale that is not a power of two: its whole value, its exponent alone, or the nearest power of two.',
  profile: 'A base set of TOSA ops and types: pro_int for integer inference, pro_fp for floating point.',
  extension: 'An optional set of TOSA ops or types on top of a profile.',
} as const;
