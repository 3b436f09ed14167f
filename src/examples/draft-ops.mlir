// Ops and types of the TOSA 1.1 draft, checked against a 1.0 target.
// They verify and run, but the target refuses them. The Target panel
// finds the smallest target that accepts them.

func.func @mx_classifier(%x: tensor<1x4x64xf32>, %w: tensor<1x8x64xf32>)
    -> tensor<1x4xi64> {
  %x_data, %x_scale = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32}
    : (tensor<1x4x64xf32>) -> (tensor<1x4x64xf4E2M1FN>, tensor<1x4x2xf8E8M0FNU>)
  %w_data, %w_scale = tosa.cast_to_block_scaled %w {block_size = BLOCK_SIZE_32}
    : (tensor<1x8x64xf32>) -> (tensor<1x8x64xf4E2M1FN>, tensor<1x8x2xf8E8M0FNU>)

  %scores = tosa.matmul_t_block_scaled %x_data, %x_scale, %w_data, %w_scale
    {block_size = BLOCK_SIZE_32}
    : (tensor<1x4x64xf4E2M1FN>, tensor<1x4x2xf8E8M0FNU>,
       tensor<1x8x64xf4E2M1FN>, tensor<1x8x2xf8E8M0FNU>) -> tensor<1x4x8xf32>

  %best = tosa.argmax %scores {axis = 2 : i32}
    : (tensor<1x4x8xf32>) -> tensor<1x4xi64>
  return %best : tensor<1x4xi64>
}
