// Does the hand-written cast give the same bits as the op?
func.func @cast(%x: f16) -> f4E2M1FN {
  %y = arith.truncf %x : f16 to f4E2M1FN
  return %y : f4E2M1FN
}

// It adds half of the last bit that is kept, and drops the rest.
func.func @by_hand(%x: f16) -> f4E2M1FN {
  %six = arith.constant 6.0 : f16
  %one = arith.constant 1.0 : f16
  %size = math.absf %x : f16
  %clamped = arith.minimumf %size, %six : f16
  // Below 1 the steps are those from 1 to 2.
  %small = arith.cmpf olt, %clamped, %one : f16
  %lifted = arith.addf %clamped, %one : f16
  %normal = arith.select %small, %lifted, %clamped : f16
  %bits = arith.bitcast %normal : f16 to i16
  %half = arith.constant 0x100 : i16
  %mask = arith.constant 0x7E00 : i16
  %up = arith.addi %bits, %half : i16
  %kept = arith.andi %up, %mask : i16
  %rounded = arith.bitcast %kept : i16 to f16
  %lowered = arith.subf %rounded, %one : f16
  %exact = arith.select %small, %lowered, %rounded : f16
  %signed = math.copysign %exact, %x : f16
  %y = arith.truncf %signed : f16 to f4E2M1FN
  return %y : f4E2M1FN
}
