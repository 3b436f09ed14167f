// The error function in f64, which JavaScript lacks.
const TWO_OVER_ROOT_PI = 1.1283791670955126;
/** 2/sqrt(pi) - 1, with the digits that the subtraction would lose. */
const EXCESS_OVER_ONE = 0.1283791670955126;
const SERIES_TERMS = 20;
/** From here on, erf rounds to 1. */
const FLAT_FROM = 6;

/** The Maclaurin series, with x itself added last so that it takes no rounding. */
function erfBySeries(x: number): number {
  let tail = 0;
  for (let n = SERIES_TERMS; n > 0; n--) tail = ((-x * x) / n) * (1 / (2 * n + 1) + tail);
  return x + x * (EXCESS_OVER_ONE + TWO_OVER_ROOT_PI * tail);
}

/** 1 - erf by Laplace's continued fraction, which needs fewer terms as x grows. */
function complementByFraction(x: number): number {
  let denominator = x;
  for (let n = Math.ceil(10 + 200 / (x * x)); n > 0; n--) denominator = x + n / 2 / denominator;
  return ((TWO_OVER_ROOT_PI / 2) * Math.exp(-x * x)) / denominator;
}

export function erf(x: number): number {
  const magnitude = Math.abs(x);
  if (magnitude >= FLAT_FROM) return Math.sign(x);
  return magnitude >= 1 ? Math.sign(x) * (1 - complementByFraction(magnitude)) : erfBySeries(x);
}
