// An MXFP4 matmul as a compiler writes it once TOSA is gone:
// the scaling ops stand in the bodies of linalg.generic.
//
// Select an element of %w4 and read "Why this number?" for the steps inside
// the body. An element of %y shows its sum, term by term.

#each   = affine_map<(n, b, k) -> (n, b, k)>
#block  = affine_map<(n, b, k) -> (n, b)>
#vector = affine_map<(n, b, k) -> (b, k)>
#row    = affine_map<(n, b, k) -> (n)>

func.func @scaled_matvec(%w: tensor<4x2x32xf32>, %x: tensor<2x32xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %quarter = arith.constant 0.25 : f32

  // The largest magnitude of each block of 32.
  %e0 = tensor.empty() : tensor<4x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%e0 : tensor<4x2xf32>) -> tensor<4x2xf32>
  %largest = linalg.reduce ins(%w : tensor<4x2x32xf32>) outs(%zeros : tensor<4x2xf32>) dimensions = [2]
    (%in: f32, %so_far: f32) {
      %size = math.absf %in : f32
      %larger = arith.maximumf %size, %so_far : f32
      linalg.yield %larger : f32
    }

  // Its scale: a quarter of that, rounded down to a power of two.
  %e1 = tensor.empty() : tensor<4x2xf8E8M0FNU>
  %scales = linalg.map ins(%largest : tensor<4x2xf32>) outs(%e1 : tensor<4x2xf8E8M0FNU>)
    (%top: f32, %unused: f8E8M0FNU) {
      %part = arith.mulf %top, %quarter : f32
      %power = arith.truncf %part toward_zero : f32 to f8E8M0FNU
      linalg.yield %power : f8E8M0FNU
    }

  %e2 = tensor.empty() : tensor<4x2x32xf4E2M1FN>
  %w4 = linalg.generic {indexing_maps = [#each, #block, #each],
                        iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%w, %scales : tensor<4x2x32xf32>, tensor<4x2xf8E8M0FNU>)
      outs(%e2 : tensor<4x2x32xf4E2M1FN>) {
    ^bb0(%weight: f32, %scale: f8E8M0FNU, %out: f4E2M1FN):
      %narrow = arith.scaling_truncf %weight, %scale : f32, f8E8M0FNU to f4E2M1FN
      linalg.yield %narrow : f4E2M1FN
  } -> tensor<4x2x32xf4E2M1FN>

  %start = arith.constant dense<0.0> : tensor<4xf32>
  %y = linalg.generic {indexing_maps = [#each, #block, #vector, #row],
                       iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%w4, %scales, %x : tensor<4x2x32xf4E2M1FN>, tensor<4x2xf8E8M0FNU>, tensor<2x32xf32>)
      outs(%start : tensor<4xf32>) {
    ^bb0(%code: f4E2M1FN, %scale: f8E8M0FNU, %input: f32, %total: f32):
      %wide = arith.scaling_extf %code, %scale : f4E2M1FN, f8E8M0FNU to f32
      %product = arith.mulf %wide, %input : f32
      %sum = arith.addf %total, %product : f32
      linalg.yield %sum : f32
  } -> tensor<4xf32>

  return %y : tensor<4xf32>
}
