// MXFP4: each block of 32 numbers shares one power-of-two scale,
// and each number keeps only 4 bits. Edit anything; results follow.

!mxfp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>

func.func @round_trip(%x: tensor<8x128xf32>) -> tensor<8x128xf32> {
  // Rows of different loudness, so that blocks need different scales.
  %gain = "tosa.const"() <{
    values = dense<[[0.1], [0.3], [0.5], [1.0],
                    [2.0], [3.0], [5.0], [9.0]]> : tensor<8x1xf32>
  }> : () -> tensor<8x1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
    : () -> tensor<1xi8>
  %weights = tosa.mul %x, %gain, %shift
    : (tensor<8x128xf32>, tensor<8x1xf32>, tensor<1xi8>)
    -> tensor<8x128xf32>

  %packed = tosa.cast %weights
    : (tensor<8x128xf32>) -> tensor<8x128x!mxfp4>
  %restored = tosa.cast %packed
    : (tensor<8x128x!mxfp4>) -> tensor<8x128xf32>
  %error = tosa.sub %restored, %weights
    : (tensor<8x128xf32>, tensor<8x128xf32>) -> tensor<8x128xf32>
  return %error : tensor<8x128xf32>
}
