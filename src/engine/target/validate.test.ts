import { describe, expect, it } from 'vitest';
import { check } from '../api/check';
import { errorsOf } from '../api/testing';

const STRICT = '-tosa-validate=strict-op-spec-alignment';
const attach = (options) => `-tosa-attach-target=${options}`;
const BOTH = 'profiles=pro_int,pro_fp';
const DRAFT = `specification_version=1.1.draft ${BOTH}`;

const unary = (op, from, to = from) => `func.func @f(%x: tensor<${from}>) {
  %0 = "tosa.${op}"(%x) : (tensor<${from}>) -> tensor<${to}>
  return
}`;

describe('profiles, extensions and versions', () => {
  it('are checked only when strict', () => {
    const source = unary('tanh', '4xbf16');
    expect(errorsOf(source, 'llvm-22', '-tosa-validate')).toEqual([]);
    expect(errorsOf(source, 'llvm-22', STRICT)).toEqual([
      "'tosa.tanh' op illegal: requires [bf16] but not enabled in target",
    ]);
  });

  it('give the first gap in LLVM 22 and every gap later', () => {
    const source = unary('abs', '4xi64');
    expect(errorsOf(source, 'llvm-22', STRICT)).toEqual([
      "'tosa.abs' op illegal: requires [int64] but not enabled in target",
    ]);
    expect(errorsOf(source, 'llvm-2026-07', STRICT)).toEqual([
      "'tosa.abs' op illegal: requires specification version compatible with 1.1.draft (got 1.0) and requires any of [int64] profiles/extensions to be specified in the target environment",
    ]);
  });

  it('name the profile that an extension lacks in LLVM 22', () => {
    expect(errorsOf(unary('tanh', '4xbf16'), 'llvm-22', attach('profiles=pro_int extensions=bf16'), STRICT)).toEqual([
      "'tosa.tanh' op illegal: requires [pro_fp] to work with but not enabled in target",
    ]);
  });

  it('come from the module when none is attached', () => {
    const environment = 'specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]';
    const source = `module attributes {tosa.target_env = #tosa.target_env<${environment}>} {${unary('tanh', '4xbf16')}}`;
    expect(errorsOf(source, 'llvm-22', STRICT)).toEqual([]);
    expect(errorsOf(source, 'llvm-22', attach(BOTH), STRICT)).toHaveLength(1);
  });

  it('come with help that says what to enable', () => {
    const source = `// RUN: mlir-opt %s ${STRICT}\n${unary('cast', '4xbf16', '4xf8E5M2')}`;
    expect(check(source).problems.map(({ help }) => help)).toEqual([
      'In the target, enable the extensions bf16 and fp8e5m2.',
    ]);
  });
});

describe('element types', () => {
  it('must be known to TOSA', () => {
    expect(errorsOf(unary('abs', '4xf64'), 'llvm-22', '-tosa-validate')).toEqual([
      "'tosa.abs' op is not profile-aligned: element type 'f64' is not legal",
    ]);
  });

  it('must form a row, unless that check is off', () => {
    const source = unary('cast', '4xf16', '4xbf16');
    expect(errorsOf(source, 'llvm-22', '-tosa-validate')[0]).toContain('got (f16,bf16), did you mean (f16,i8)?');
    expect(errorsOf(source, 'llvm-22', '-tosa-validate=allow-invalid-op-datatype-combinations')).toEqual([]);
  });

  it('include plain casts from fp4 only in October 2025', () => {
    const flags = [attach(`${DRAFT} extensions=bf16,mxfp`), STRICT];
    const source = unary('cast', '4xf4E2M1FN', '4xbf16');
    expect(errorsOf(source, 'llvm-2025-10', ...flags)).toEqual([]);
    expect(errorsOf(source, 'llvm-22', ...flags)[0]).toContain('got (fp4e2m1,bf16)');
  });
});

describe('levels', () => {
  it.each([
    ['1x1x1x1x1x1x1xf32', 'operand rank(shape) <= MAX_RANK'],
    ['*xf32', 'unranked tensor'],
    ['536870912xf32', 'operand tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)'],
    ['?xf32', 'operand shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or below'],
  ])('refuse tensor<%s> at 8k only', (type, reason) => {
    expect(errorsOf(unary('abs', type), 'llvm-22', '-tosa-validate')).toEqual([
      `'tosa.abs' op failed level check: ${reason}`,
    ]);
    expect(errorsOf(unary('abs', type), 'llvm-22', attach('level=none'), '-tosa-validate')).toEqual([]);
  });

  it.each(['1x1x1x1x1x1xf32', '536870911xf32', '?xf32'])('allow tensor<%s> in the draft', (type) => {
    expect(errorsOf(unary('abs', type), 'llvm-22', attach(DRAFT), '-tosa-validate')).toEqual([]);
  });

  it('bound the nesting of control flow', () => {
    const nested = (depth) =>
      depth === 0
        ? ''
        : `"tosa.cond_if"(%c) ({ ${nested(depth - 1)} "tosa.yield"() : () -> () }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()`;
    const program = (depth) => `func.func @f(%c: tensor<i1>) { ${nested(depth)} return }`;
    expect(errorsOf(program(5), 'llvm-22', '-tosa-validate')).toEqual([]);
    expect(errorsOf(program(6), 'llvm-22', '-tosa-validate')).toEqual([
      "'tosa.cond_if' op failed level check: 6 >= MAX_NESTING",
    ]);
    expect(errorsOf(program(6), 'llvm-2026-07', '-tosa-validate')).toEqual([
      "'tosa.cond_if' op failed level check: tosa_nesting_depth < MAX_NESTING (6), got 6",
    ]);
  });
});

describe('constant operands', () => {
  const negate = (shape) => `func.func @f(%x: tensor<${shape}xi8>, %zero: tensor<1xi8>) {
    %0 = "tosa.negate"(%x, %zero, %zero) : (tensor<${shape}xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<${shape}xi8>
    return
  }`;

  it('may vary with the dynamic extension', () => {
    expect(errorsOf(negate('4'), 'llvm-22', '-tosa-validate')).toEqual([
      "'tosa.negate' op expected compile time resolvable constant, but got variable value for operand #1",
    ]);
    expect(errorsOf(negate('4'), 'llvm-22', attach(`${BOTH} extensions=dynamic`), '-tosa-validate')).toEqual([]);
  });

  it('hide a level failure only in November 2026', () => {
    expect(errorsOf(negate('?'), 'llvm-2026-07', '-tosa-validate')).toHaveLength(2);
    expect(errorsOf(negate('?'), 'llvm-2026-11', '-tosa-validate=validate-function-signature=false')).toHaveLength(1);
  });
});

it('asks for the draft before constants when a matmul is not of rank 3', () => {
  const source = `func.func @f(%x: tensor<2x2xf32>, %zero: tensor<1xf32>) {
    %0 = tosa.matmul %x, %x, %zero, %zero : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x2xf32>
    return
  }`;
  expect(errorsOf(source, 'llvm-2026-11', STRICT)).toEqual([
    "'tosa.matmul' op MATMUL ranks other than 3 or batch broadcasting require TOSA specification version 1.1.draft",
  ]);
});

describe('variables', () => {
  const read = (type) => `func.func @f() { %0 = tosa.variable_read @state : tensor<${type}> return }`;
  const declaration = 'tosa.variable @state : tensor<2xf32>';

  it('are declared above their uses', () => {
    expect(errorsOf(`${declaration}\n${read('2xf32')}`, 'llvm-22', '-tosa-validate')).toEqual([]);
    expect(errorsOf(`${read('2xf32')}\n${declaration}`, 'llvm-22', '-tosa-validate')).toEqual([
      "'tosa.variable_read' op name has not been declared",
    ]);
  });

  it('are read with exactly their type', () => {
    expect(errorsOf(`${declaration}\n${read('?xf32')}`, 'llvm-22', attach(DRAFT), '-tosa-validate')).toEqual([
      "'tosa.variable_read' op result type does not equal variable type",
    ]);
  });
});

describe('function signatures', () => {
  const taking = (type) => `func.func @f(%x: ${type}) { return }`;
  const flags = [attach(BOTH), '-tosa-validate'];

  it('hold no shapes after LLVM 22', () => {
    expect(errorsOf(taking('!tosa.shape<2>'), 'llvm-22', ...flags)).toEqual([]);
    expect(errorsOf(taking('!tosa.shape<2>'), 'llvm-2026-07', ...flags)[0]).toContain('must be a tensor type');
  });

  it.each([
    ['f32', 'Function argument types must be a tensor type to be TOSA compliant, got !tosa.shape type'],
    ['tensor<2xf64>', "is not profile-aligned: element type 'f64' is not legal"],
    ['tensor<1x1x1x1x1x1x1xi8>', 'failed level check: input argument 0 rank(shape) <= MAX_RANK'],
    ['tensor<0xi8>', 'Function argument or return types must not have zero dimensions'],
  ])('hold no %s in November 2026', (type, error) => {
    expect(errorsOf(taking(type), 'llvm-2026-07', ...flags)).toEqual([]);
    expect(errorsOf(taking(type), 'llvm-2026-11', ...flags)).toEqual([`'func.func' op ${error}`]);
  });

  it('are left alone where nothing mentions TOSA', () => {
    expect(errorsOf(taking('f32'), 'llvm-2026-11', '-tosa-validate')).toEqual([]);
  });
});
