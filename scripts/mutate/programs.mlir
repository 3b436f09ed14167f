func.func private @halve(%x: f32) -> (f32, i1) {
  %half = arith.constant 0.5 : f32
  %y = arith.mulf %x, %half fastmath<nnan,ninf> : f32
  %less = arith.cmpf olt, %y, %x : f32
  return %y, %less : f32, i1
}
func.func @main(%x: f32) -> f16 {
  %pair:2 = call @halve(%x) : (f32) -> (f32, i1)
  %least = arith.select %pair#1, %pair#0, %x : f32
  %narrow = arith.truncf %least toward_zero : f32 to f16
  return %narrow : f16
}
// -----
func.func private @outside(tensor<4xi32>) -> tensor<4xi32>
func.func @main(%x: tensor<4xi32>) -> tensor<4xi8> {
  %steps = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %sum = arith.addi %x, %steps overflow<nsw> : tensor<4xi32>
  %other = func.call @outside(%sum) : (tensor<4xi32>) -> tensor<4xi32>
  %low = arith.trunci %other : tensor<4xi32> to tensor<4xi8>
  return %low : tensor<4xi8>
}
// -----
func.func @main(%flag: tensor<i1>, %a: tensor<2x3xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.cond_if %flag (%x = %a, %y = %b) : tensor<i1> (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32> {
  ^bb0(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>):
    %sum = tosa.add %x, %y : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    tosa.yield %sum : tensor<2x3xf32>
  } else {
  ^bb0(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>):
    tosa.yield %x : tensor<2x3xf32>
  }
  return %0 : tensor<2x3xf32>
}
// -----
func.func @main(%start: tensor<1xi32>, %data: tensor<4xf16>) -> tensor<4xf16> {
  %0:2 = tosa.while_loop (%i = %start, %x = %data) : (tensor<1xi32>, tensor<4xf16>) -> (tensor<1xi32>, tensor<4xf16>) {
    %end = "tosa.const"() <{values = dense<10> : tensor<1xi32>}> : () -> tensor<1xi32>
    %more = tosa.greater %end, %i : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  } do {
  ^bb0(%i: tensor<1xi32>, %x: tensor<4xf16>):
    %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %next = tosa.add %i, %one : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    %y = tosa.tanh %x : (tensor<4xf16>) -> tensor<4xf16>
    tosa.yield %next, %y : tensor<1xi32>, tensor<4xf16>
  }
  return %0#1 : tensor<4xf16>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16, variable]>} {
  tosa.variable @total = dense<0.0> : tensor<2xf32>
  func.func @main(%x: tensor<2xbf16>) {
    %old = tosa.variable_read @total : tensor<2xf32>
    %wide = tosa.cast %x : (tensor<2xbf16>) -> tensor<2xf32>
    %new = tosa.maximum %old, %wide {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.variable_write @total, %new : tensor<2xf32>
    return
  }
}
// -----
func.func @main(%image: tensor<1x8x8x3xi8>, %weights: tensor<2x3x3x3xi8>, %bias: tensor<2xi32>) -> tensor<1x4x4x2xi8> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sums = tosa.conv2d %image, %weights, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 1, 0>, stride = array<i64: 2, 2>, local_bound = true} : (tensor<1x8x8x3xi8>, tensor<2x3x3x3xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x2xi32>
  %factor = "tosa.const"() <{values = dense<[1073741824, 1518500250]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<[36, 38]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %out = tosa.rescale %sums, %factor, %shift, %none, %zero {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1x4x4x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x4x4x2xi8>
  return %out : tensor<1x4x4x2xi8>
}
// -----
func.func @main(%x: tensor<?x6x!quant.uniform<i8:f32, 0.5:-2>>) -> tensor<?x2x3x!quant.uniform<i8:f32, 0.5:-2>> {
  %shape = tosa.const_shape {values = dense<[-1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.clamp %x {min_val = -2 : i8, max_val = 100 : i8} : (tensor<?x6x!quant.uniform<i8:f32, 0.5:-2>>) -> tensor<?x6x!quant.uniform<i8:f32, 0.5:-2>>
  %1 = tosa.reshape %0, %shape : (tensor<?x6x!quant.uniform<i8:f32, 0.5:-2>>, !tosa.shape<3>) -> tensor<?x2x3x!quant.uniform<i8:f32, 0.5:-2>>
  return %1 : tensor<?x2x3x!quant.uniform<i8:f32, 0.5:-2>>
}
