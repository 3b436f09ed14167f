import { describe, expect, it } from 'vitest';
import { errorsOf, valuesOf } from '../../api/testing';

const calling = (call) => `func.func private @g(f32) -> f32 func.func @f(%x: f32, %n: i8) { ${call} return }`;

describe('modules, functions and calls', () => {
  it.each([
    ['func.func @f()', "'func.func' op symbol declaration cannot have public visibility"],
    ['func.func @f() {}', "custom op 'func.func' expected non-empty function body"],
    ['func.func private @f(%a: f32, f32)', "custom op 'func.func' expected SSA identifier"],
    ['func.func private @f(f32 {plain})', "'func.func' op arguments may only have dialect attributes"],
    ['func.func private @f() func.func private @f()', "redefinition of symbol named 'f'"],
    [
      'func.func @f() { func.func private @g() return }',
      "'func.func' op symbol's parent must have the SymbolTable trait",
    ],
    ['func.func @f() -> f32 { return }', "'func.return' op has 0 operands, but enclosing function (@f) returns 1"],
    [
      'func.func @f(%a: i8) -> f32 { return %a : i8 }',
      "type of return operand 0 ('i8') doesn't match function result type ('f32') in function @f",
    ],
    ['func.return', "'func.return' op expects parent op 'func.func'"],
    [
      'func.func @f() { "func.return"()[^b] : () -> () ^b: return }',
      "'func.return' op requires 0 successors but found 1",
    ],
    [
      'module attributes {plain} {}',
      "'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'plain'",
    ],
    [calling('call @h() : () -> ()'), "'func.call' op 'h' does not reference a valid function"],
    [calling('%0 = call @g() : () -> f32'), "'func.call' op incorrect number of operands for callee"],
    [
      calling('%0 = call @g(%n) : (i8) -> f32'),
      "'func.call' op operand type mismatch: expected operand type 'f32', but provided 'i8' for operand number 0",
    ],
    [calling('%0 = call @g(%x) : (f32) -> i8'), "'func.call' op result type mismatch at index 0"],
    [
      calling('%0 = tensor.empty() : tensor<?xf32>'),
      "'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1",
    ],
  ])('%s', (source, message) => expect(errorsOf(source, 'llvm-22')).toEqual([message]));

  it('looks a callee up in the nearest module only', () => {
    expect(errorsOf('func.func private @g() module { func.func @f() { call @g() : () -> () return } }')).toEqual([
      "'func.call' op 'g' does not reference a valid function",
    ]);
  });

  it('runs a call to a function further down', () => {
    const source = `func.func @main() -> (f32, f32) {
      %x = arith.constant 6.25 : f32
      %r:2 = call @both(%x) : (f32) -> (f32, f32)
      return %r#1, %r#0 : f32, f32
    }
    func.func private @both(%x: f32) -> (f32, f32) {
      %root = math.sqrt %x : f32
      %whole = math.floor %x : f32
      return %root, %whole : f32, f32
    }`;
    expect(valuesOf(source)).toEqual(['6', '2.5']);
  });
});

describe('tensor.empty and tensor.cast', () => {
  const sized = (type) => `func.func @main() -> ${type} {
    %n = arith.constant 3 : index
    %0 = tensor.empty(%n) : tensor<?xi8>
    %1 = tensor.cast %0 : tensor<?xi8> to ${type}
    return %1 : ${type}
  }`;

  it('take their sizes at run time', () => {
    expect(valuesOf(sized('tensor<3xi8>'))).toEqual(['0 0 0']);
    expect(() => valuesOf(sized('tensor<2xi8>'))).toThrow('with the sizes of this run');
  });

  it('keep the element type', () => {
    expect(errorsOf(sized('tensor<3xf32>'))).toEqual([
      "'tensor.cast' op operand type 'tensor<?xi8>' and result type 'tensor<3xf32>' are cast incompatible",
    ]);
  });
});

it('a conversion cast runs if it changes only signedness, and otherwise says why it cannot', () => {
  const castTo = (type) => `func.func @main() -> ${type} {
    %x = arith.constant -2 : i8
    %0 = builtin.unrealized_conversion_cast %x : i8 to ${type}
    return %0 : ${type}
  }`;
  expect(valuesOf(castTo('ui8'))).toEqual(['254']);
  expect(errorsOf(castTo('ui16'))).toEqual([]);
  expect(() => valuesOf(castTo('ui16'))).toThrow('is a placeholder, to which MLIR gives no value');
});
