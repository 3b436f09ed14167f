// Two layers whose weights were left out, as in a model that is posted
// for review. They run on seeded stand-ins, and the results say so.
// For real ones, drop a .safetensors or .npz file with the tensors
// fc1.weight and fc2.weight on the page.

func.func @mlp(%x: tensor<1x8x64xf16>) -> tensor<1x8x10xf16> {
  %w1 = "tosa.const"() <{values = dense_resource<fc1.weight>
    : tensor<1x64x32xf16>}> : () -> tensor<1x64x32xf16>
  %w2 = "tosa.const"() <{values = dense_resource<fc2.weight>
    : tensor<1x32x10xf16>}> : () -> tensor<1x32x10xf16>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}>
    : () -> tensor<1xf16>

  %hidden = tosa.matmul %x, %w1, %zero, %zero
    : (tensor<1x8x64xf16>, tensor<1x64x32xf16>, tensor<1xf16>, tensor<1xf16>)
    -> tensor<1x8x32xf16>
  %active = tosa.tanh %hidden : (tensor<1x8x32xf16>) -> tensor<1x8x32xf16>
  %logits = tosa.matmul %active, %w2, %zero, %zero
    : (tensor<1x8x32xf16>, tensor<1x32x10xf16>, tensor<1xf16>, tensor<1xf16>)
    -> tensor<1x8x10xf16>
  return %logits : tensor<1x8x10xf16>
}
