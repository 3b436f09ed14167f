// A layer as LLVM 17 wrote it. It runs as it is; press Upgrade to see today's spelling.
func.func @layer(%x: tensor<1x2x2xf32>) -> tensor<1x2xf32> {
  %weights = "tosa.const"() {value = dense<[[0.5, -1.0, 0.25, 2.0], [1.5, 0.0, -0.75, 1.0]]> : tensor<2x4xf32>} : () -> tensor<2x4xf32>
  %bias = "tosa.const"() {value = dense<[4.0, 1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %flat = "tosa.reshape"(%x) {new_shape = array<i64: 1, 4>} : (tensor<1x2x2xf32>) -> tensor<1x4xf32>
  %sums = "tosa.fully_connected"(%flat, %weights, %bias) : (tensor<1x4xf32>, tensor<2x4xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  // ReLU6.
  %y = "tosa.clamp"(%sums) {min_fp = 0.0 : f32, max_fp = 6.0 : f32, min_int = 0 : i64, max_int = 6 : i64} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
