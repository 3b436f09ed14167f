export const GLOSSARY = {
  ULP: 'Unit in the last place: the gap between two neighbouring values of a format at that magnitude.',
  QSNR: 'Quantization signal-to-noise ratio: 10 log10(sum of x² / sum of error²), in dB. Each extra bit adds about 6 dB.',
  SQNR: 'Signal to quantization noise ratio: 10 log10(sum of x² / sum of error²), in dB. Each extra bit adds about 6 dB.',
  MSE: 'Mean squared error.',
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
