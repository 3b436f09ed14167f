// 4096 products of fp8 numbers in each sum, as an H100 adds them.
// Choose another model under Sums, at the top of the page.
!row = tensor<1x4x4096xf8E4M3FN>
!column = tensor<1x4096x4xf8E4M3FN>
!zero = tensor<1xf8E4M3FN>

func.func @product(%a: !row, %b: !column) -> tensor<1x4x4xf32> {
  %zero = arith.constant dense<0.0> : !zero
  %c = tosa.matmul %a, %b, %zero, %zero
    : (!row, !column, !zero, !zero) -> tensor<1x4x4xf32>
  return %c : tensor<1x4x4xf32>
}
