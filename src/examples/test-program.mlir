// A test program as people post them: main returns nothing, and prints.
// @read_sensor is only declared, so %x is an input that you can set.
func.func private @read_sensor() -> f32

func.func @main() {
  %ties = arith.constant dense<[0.25, 0.75, 2.5, 5.0]> : vector<4xf32>
  %narrow = arith.truncf %ties : vector<4xf32> to vector<4xf4E2M1FN>
  %back = arith.extf %narrow : vector<4xf4E2M1FN> to vector<4xf32>
  vector.print %back : vector<4xf32>

  %x = func.call @read_sensor() : () -> f32
  %gain = vector.broadcast %x : f32 to vector<4xf32>
  %scaled = arith.mulf %back, %gain : vector<4xf32>
  %total = vector.reduction <add>, %scaled : vector<4xf32> into f32
  vector.print %total : f32
  return
}
