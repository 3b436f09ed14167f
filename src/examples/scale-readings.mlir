// What does scaling_truncf divide by when the scale is not a power of two?
// Upstream has not settled it. For 5.0 with the scale 3.0:
//
//   reading    divisor   result
//   value      3         1.5
//   exponent   2         2
//   nearest    4         1
//
// Switch the reading in the bar at the top and watch %narrow change.

func.func @readings() -> (tensor<3xf4E2M1FN>, tensor<3xf32>) {
  %x = arith.constant dense<5.0> : tensor<3xf32>
  %scale = arith.constant dense<[3.0, 1.6, 7.0]> : tensor<3xf32>

  %narrow = arith.scaling_truncf %x, %scale
    : tensor<3xf32>, tensor<3xf32> to tensor<3xf4E2M1FN>
  %back = arith.scaling_extf %narrow, %scale
    : tensor<3xf4E2M1FN>, tensor<3xf32> to tensor<3xf32>

  return %narrow, %back : tensor<3xf4E2M1FN>, tensor<3xf32>
}
