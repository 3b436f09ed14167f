// Reads a handwritten digit from 8x8 pixels. It is trained on, and tested with,
// "Optical Recognition of Handwritten Digits" by E. Alpaydin and C. Kaynak
// (UCI Machine Learning Repository, CC BY 4.0).

func.func @classify(%images: tensor<?x64xf32>) -> tensor<?x10xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %as_rows = tosa.const_shape {values = dense<[1, -1, 64]> : tensor<3xindex>}
    : () -> !tosa.shape<3>
  %rows = tosa.reshape %images, %as_rows
    : (tensor<?x64xf32>, !tosa.shape<3>) -> tensor<1x?x64xf32>

  // Each pixel is standardized, so one that is seldom inked can become large.
  %mean = "tosa.const"() <{values = dense_resource<mean> : tensor<1x1x64xf32>}>
    : () -> tensor<1x1x64xf32>
  %gain = "tosa.const"() <{values = dense_resource<gain> : tensor<1x1x64xf32>}>
    : () -> tensor<1x1x64xf32>
  %centered = tosa.sub %rows, %mean
    : (tensor<1x?x64xf32>, tensor<1x1x64xf32>) -> tensor<1x?x64xf32>
  %pixels = tosa.mul %centered, %gain, %shift
    : (tensor<1x?x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<1x?x64xf32>

  %w1 = "tosa.const"() <{values = dense_resource<first.weight> : tensor<1x64x128xf32>}>
    : () -> tensor<1x64x128xf32>
  %b1 = "tosa.const"() <{values = dense_resource<first.bias> : tensor<1x1x128xf32>}>
    : () -> tensor<1x1x128xf32>
  %first = tosa.matmul %pixels, %w1, %zero, %zero
    : (tensor<1x?x64xf32>, tensor<1x64x128xf32>, tensor<1xf32>, tensor<1xf32>)
    -> tensor<1x?x128xf32> loc("dense_1")
  %sum1 = tosa.add %first, %b1
    : (tensor<1x?x128xf32>, tensor<1x1x128xf32>) -> tensor<1x?x128xf32>
  %relu1 = tosa.clamp %sum1 {min_val = 0.0 : f32, max_val = 3.40282347E+38 : f32}
    : (tensor<1x?x128xf32>) -> tensor<1x?x128xf32>

  %w2 = "tosa.const"() <{values = dense_resource<second.weight> : tensor<1x128x96xf32>}>
    : () -> tensor<1x128x96xf32>
  %b2 = "tosa.const"() <{values = dense_resource<second.bias> : tensor<1x1x96xf32>}>
    : () -> tensor<1x1x96xf32>
  %second = tosa.matmul %relu1, %w2, %zero, %zero
    : (tensor<1x?x128xf32>, tensor<1x128x96xf32>, tensor<1xf32>, tensor<1xf32>)
    -> tensor<1x?x96xf32> loc("dense_2")
  %sum2 = tosa.add %second, %b2
    : (tensor<1x?x96xf32>, tensor<1x1x96xf32>) -> tensor<1x?x96xf32>
  %relu2 = tosa.clamp %sum2 {min_val = 0.0 : f32, max_val = 3.40282347E+38 : f32}
    : (tensor<1x?x96xf32>) -> tensor<1x?x96xf32>

  // All that the model knows passes through three numbers.
  %w3 = "tosa.const"() <{values = dense_resource<third.weight> : tensor<1x96x3xf32>}>
    : () -> tensor<1x96x3xf32>
  %b3 = "tosa.const"() <{values = dense_resource<third.bias> : tensor<1x1x3xf32>}>
    : () -> tensor<1x1x3xf32>
  %third = tosa.matmul %relu2, %w3, %zero, %zero
    : (tensor<1x?x96xf32>, tensor<1x96x3xf32>, tensor<1xf32>, tensor<1xf32>)
    -> tensor<1x?x3xf32> loc("dense_3")
  %sum3 = tosa.add %third, %b3
    : (tensor<1x?x3xf32>, tensor<1x1x3xf32>) -> tensor<1x?x3xf32>

  %w4 = "tosa.const"() <{values = dense_resource<last.weight> : tensor<1x3x10xf32>}>
    : () -> tensor<1x3x10xf32>
  %b4 = "tosa.const"() <{values = dense_resource<last.bias> : tensor<1x1x10xf32>}>
    : () -> tensor<1x1x10xf32>
  %last = tosa.matmul %sum3, %w4, %zero, %zero
    : (tensor<1x?x3xf32>, tensor<1x3x10xf32>, tensor<1xf32>, tensor<1xf32>)
    -> tensor<1x?x10xf32> loc("dense_4")
  %sum4 = tosa.add %last, %b4
    : (tensor<1x?x10xf32>, tensor<1x1x10xf32>) -> tensor<1x?x10xf32>
  %as_table = tosa.const_shape {values = dense<[-1, 10]> : tensor<2xindex>}
    : () -> !tosa.shape<2>
  %logits = tosa.reshape %sum4, %as_table
    : (tensor<1x?x10xf32>, !tosa.shape<2>) -> tensor<?x10xf32>
  return %logits : tensor<?x10xf32>
}
