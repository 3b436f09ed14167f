// A block-scaled constant keeps its scales in the attribute's type, one for
// each block of 32. The type of the result never carries them.

!mxfp4 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>
!mxfp4_scaled = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN,
                                   {0.25, 1.0, 4.0, 16.0}>
!mxint8 = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8>
!mxint8_scaled = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8,
                                    {1.0, 2.0, 4.0, 8.0}>

func.func @constants() -> tensor<2x64xf32> {
  // Every element is 1.5, times the scale of its block.
  %fp4 = "tosa.const"() <{
    values = dense<tensor<2x64x!mxfp4_scaled> : 1.5 : f4E2M1FN>
  }> : () -> tensor<2x64x!mxfp4>

  // An mxint8 element is a raw code that stands for code / 64.
  %int8 = "tosa.const"() <{
    values = dense<tensor<2x64x!mxint8_scaled> : -48 : i8>
  }> : () -> tensor<2x64x!mxint8>

  %a = tosa.cast %fp4 : (tensor<2x64x!mxfp4>) -> tensor<2x64xf32>
  %b = tosa.cast %int8 : (tensor<2x64x!mxint8>) -> tensor<2x64xf32>
  %sum = tosa.add %a, %b
    : (tensor<2x64xf32>, tensor<2x64xf32>) -> tensor<2x64xf32>
  return %sum : tensor<2x64xf32>
}
