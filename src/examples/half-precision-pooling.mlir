// The average of 4096 ones. An f16 accumulator sticks at 2048, where
// adding 1 is a tie that rounds back down, so the average comes out 0.5.

func.func @average_of_ones() -> (tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>) {
  %ones = "tosa.const"() <{values = dense<1.0> : tensor<1x64x64x1xf16>}>
    : () -> tensor<1x64x64x1xf16>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}>
    : () -> tensor<1xf16>

  %in_f16 = tosa.avg_pool2d %ones, %zero, %zero {
    acc_type = f16, kernel = array<i64: 64, 64>,
    pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>
  } : (tensor<1x64x64x1xf16>, tensor<1xf16>, tensor<1xf16>)
    -> tensor<1x1x1x1xf16>

  %in_f32 = tosa.avg_pool2d %ones, %zero, %zero {
    acc_type = f32, kernel = array<i64: 64, 64>,
    pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>
  } : (tensor<1x64x64x1xf16>, tensor<1xf16>, tensor<1xf16>)
    -> tensor<1x1x1x1xf16>

  return %in_f16, %in_f32 : tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>
}

// bf16 may only be summed in f32; the result is rounded once at the end.
func.func @pool_bf16(%image: tensor<1x16x16x1xbf16>) -> tensor<1x8x8x1xbf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}>
    : () -> tensor<1xbf16>
  %pooled = tosa.avg_pool2d %image, %zero, %zero {
    acc_type = f32, kernel = array<i64: 2, 2>,
    pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>
  } : (tensor<1x16x16x1xbf16>, tensor<1xbf16>, tensor<1xbf16>)
    -> tensor<1x8x8x1xbf16>
  return %pooled : tensor<1x8x8x1xbf16>
}
