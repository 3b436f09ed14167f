func.func @ties() -> tensor<3xf4E2M1FN> {
  %x = arith.constant dense<[2.5, 3.5, 5.0]> : tensor<3xf32>
  %narrow = arith.truncf %x : tensor<3xf32> to tensor<3xf4E2M1FN>
  return %narrow : tensor<3xf4E2M1FN>
}
