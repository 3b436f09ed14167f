/** Room for any f64 written out in full. */
export const TYPED_LENGTH = 1100;

/** Within these, every value of a user's format is an f64 and every code fits 32 bits. */
export const OWN_FORMAT_LIMITS = {
  count: 16,
  nameLength: 24,
  bits: 32,
  exponentBits: [1, 9],
  mantissaBits: [0, 23],
  bias: [-256, 512],
} as const;
