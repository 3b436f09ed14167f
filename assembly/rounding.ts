import { Rounding } from '../src/engine/tensor/kernels/operations';

export class Steps {
  /** Rounds f64 lanes to a float's steps, with no largest value. `toLastBit` is its mantissa bits, as an exponent field. */
  @inline static round(mode: Rounding, x: v128, minNormal: v128, toLastBit: v128): v128 {
    const exponent = v128.and(x, i64x2.splat(0x7ff0000000000000));
    const binade = f64x2.pmin(f64x2.pmax(exponent, minNormal), f64x2.splat(2 ** 200));
    const step = i64x2.sub(binade, toLastBit);
    let steps = f64x2.mul(x, i64x2.sub(i64x2.splat(0x7fe0000000000000), step));
    if (mode === Rounding.NearestEven) steps = f64x2.nearest(steps);
    else if (mode === Rounding.Downward) steps = f64x2.floor(steps);
    else if (mode === Rounding.Upward) steps = f64x2.ceil(steps);
    else if (mode === Rounding.TowardZero) steps = f64x2.trunc(steps);
    else {
      const nearlyHalf = v128.or(f64x2.splat(0.49999999999999994), v128.and(x, f64x2.splat(-0.0)));
      steps = f64x2.trunc(f64x2.add(steps, nearlyHalf));
    }
    return f64x2.mul(steps, step);
  }
}
