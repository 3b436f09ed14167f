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
  // The square of `high` is exact; a rounded square would cost the result hundreds of units in the last place.
  const high = Math.fround(x);
  return (Math.exp(-high * high) * (TWO_OVER_ROOT_PI / 2) * Math.exp((high - x) * (high + x))) / denominator;
}

export function erf(x: number): number {
  const magnitude = Math.abs(x);
  if (magnitude >= FLAT_FROM) return Math.sign(x);
  return magnitude >= 1 ? Math.sign(x) * (1 - complementByFraction(magnitude)) : erfBySeries(x);
}

/** From here on, erfc rounds to 0. */
const VANISHED_FROM = 28;

export function erfc(x: number): number {
  if (x >= VANISHED_FROM) return 0;
  return x >= 1 ? complementByFraction(x) : 1 - erf(x);
}

const KNOTS_A_UNIT = 128;
const TAYLOR_TERMS = 6;
let taylorTable: Float64Array | undefined;

/** The Taylor coefficients at each knot. Past the first they are Hermite polynomials times the Gaussian. */
function taylorCoefficients(): Float64Array {
  const table = new Float64Array((FLAT_FROM * KNOTS_A_UNIT + 1) * TAYLOR_TERMS);
  for (let first = 0; first < table.length; first += TAYLOR_TERMS) {
    const x = first / TAYLOR_TERMS / KNOTS_A_UNIT;
    table[first] = erf(x);
    table[first + 1] = TWO_OVER_ROOT_PI * Math.exp(-x * x);
    for (let n = 2; n < TAYLOR_TERMS; n++)
      table[first + n] = (-2 * (x * table[first + n - 1]! + ((n - 2) / (n - 1)) * table[first + n - 2]!)) / n;
  }
  return table;
}

/** Within a relative 2^-44 of `erf`, and some twenty times as quick. */
export function estimateErf(x: number): number {
  const magnitude = Math.abs(x);
  if (!(magnitude > 0 && magnitude < FLAT_FROM)) return Math.sign(x);
  const table = (taylorTable ??= taylorCoefficients());
  const knot = (magnitude * KNOTS_A_UNIT + 0.5) | 0;
  const [distance, first] = [magnitude - knot / KNOTS_A_UNIT, knot * TAYLOR_TERMS];
  let sum = 0;
  for (let n = TAYLOR_TERMS - 1; n >= 0; n--) sum = sum * distance + table[first + n]!;
  return (x / magnitude) * sum;
}
