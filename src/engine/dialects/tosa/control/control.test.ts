import { describe, expect, test } from 'vitest';
import { expand } from '../../../api/expand';
import { errorsOf, resultsOf, valuesOf } from '../../../api/testing';

const constant = (name, literal, type) =>
  `${name} = "tosa.const"() <{values = dense<${literal}> : ${type}}> : () -> ${type}`;
const INT = 'tensor<i32>';
const BOOL = 'tensor<i1>';
const binary = (name, a, b, result = INT) => `tosa.${name} ${a}, ${b} : (${INT}, ${INT}) -> ${result}`;
const STRICT_CONTROL_FLOW = [
  '-tosa-attach-target=profiles=pro_int extensions=controlflow',
  '-tosa-validate=strict-op-spec-alignment',
];

describe('cond_if', () => {
  const choose = (condition, elseValue = '%difference') => `
    func.func @main() -> ${INT} {
      ${constant('%c', condition, BOOL)}
      ${constant('%x', 7, INT)}
      ${constant('%y', 3, INT)}
      %0 = tosa.cond_if %c (%a = %x, %b = %y) : ${BOOL} (${INT}, ${INT}) -> ${INT} {
      ^bb0(%a: ${INT}, %b: ${INT}):
        %sum = ${binary('add', '%a', '%b')}
        tosa.yield %sum : ${INT}
      } else {
      ^bb0(%a: ${INT}, %b: ${INT}):
        %difference = ${binary('sub', '%a', '%b')}
        tosa.yield ${elseValue} : ${INT}
      }
      return %0 : ${INT}
    }`;

  test('runs the branch that the condition picks', () => {
    expect(valuesOf(choose(true))).toEqual(['10']);
    expect(valuesOf(choose(false))).toEqual(['4']);
  });

  test('a branch may use an outer value, but strict validation refuses it', () => {
    expect(valuesOf(choose(false, '%x'))).toEqual(['7']);
    expect(errorsOf(choose(false), 'llvm-22', ...STRICT_CONTROL_FLOW)).toEqual([]);
    expect(errorsOf(choose(false, '%x'), 'llvm-22', ...STRICT_CONTROL_FLOW)).toEqual([
      expect.stringContaining("It requires the 'else' region is isolated from above."),
    ]);
  });

  const withHead = (head, yielded = `%x : ${INT}`) => `
    func.func @main(%c: ${BOOL}, %mask: tensor<2xi1>, %x: ${INT}) {
      %0 = tosa.cond_if ${head} { tosa.yield %x : ${INT} } else { tosa.yield ${yielded} }
      return
    }`;

  test.each([
    [withHead(`%mask : tensor<2xi1> -> ${INT}`), "'condition' must be a size 1 tensor, got 'tensor<2xi1>'"],
    [withHead(`%c : ${BOOL} -> (${INT})`, `%c : ${BOOL}`), "same element type for 'else_graph' results ('i1')"],
    [withHead(`%c (%a = %x) : ${BOOL} (${INT}) -> ${INT}`), "'then_graph' arguments (0) and 'input_list' (1)"],
    [withHead(`%c (%a = %x) : ${BOOL} () -> ${INT}`), 'as many input types as operands (expected 1 got 0)'],
    [withHead(`%c -> ${INT}`), 'expected type for condition operand'],
  ])('refusal %#', (source, message) => {
    expect(errorsOf(source).at(-1)).toContain(message);
  });
});

test('a yield of nothing prints in generic form, since its custom form needs a type', () => {
  const nothing = '{ "tosa.yield"() : () -> () }';
  const { text } = expand(
    `func.func @f(%c: tensor<i1>) { tosa.cond_if %c : tensor<i1> ${nothing} else ${nothing} return }`,
  );
  expect(text).toContain('"tosa.yield"() : () -> ()');
  expect(errorsOf(text)).toEqual([]);
});

describe('while_loop', () => {
  const factorial = (of, condition = `%more : ${BOOL}`) => `
    func.func @main() -> (${INT}, ${INT}) {
      ${constant('%start', of, INT)}
      ${constant('%one', 1, INT)}
      ${constant('%shift', 0, 'tensor<1xi8>')}
      %0:2 = tosa.while_loop (%n = %start, %product = %one) : (${INT}, ${INT}) -> (${INT}, ${INT}) {
        %more = ${binary('greater', '%n', '%one', BOOL)}
        tosa.yield ${condition}
      } do {
      ^bb0(%n: ${INT}, %product: ${INT}):
        %less = ${binary('sub', '%n', '%one')}
        %next = tosa.mul %n, %product, %shift : (${INT}, ${INT}, tensor<1xi8>) -> ${INT}
        tosa.yield %less, %next : ${INT}, ${INT}
      }
      return %0#0, %0#1 : ${INT}, ${INT}
    }`;

  test('carries values from turn to turn', () => {
    expect(valuesOf(factorial(5))).toEqual(['1', '120']);
  });

  test('gives its inputs back if the condition is false at once', () => {
    expect(valuesOf(factorial(-4))).toEqual(['-4', '1']);
  });

  test.each([
    [`%n : ${INT}`, "'cond_graph' result must be a boolean tensor, got 'tensor<i32>'"],
    [`%more, %more : ${BOOL}, ${BOOL}`, "require 'cond_graph' only have one result"],
  ])('refuses the condition %s', (condition, message) => {
    expect(errorsOf(factorial(5, condition))).toEqual([`'tosa.while_loop' op ${message}`]);
  });
});

describe('variables', () => {
  const PAIR = 'tensor<2xi8>';
  const readWriteRead = (declaration) => `
    ${declaration}
    func.func @main() -> (${PAIR}, ${PAIR}) {
      %before = tosa.variable_read @state : ${PAIR}
      ${constant('%new', '[3, 4]', PAIR)}
      tosa.variable_write @state, %new : ${PAIR}
      %after = tosa.variable_read @state : ${PAIR}
      return %before, %after : ${PAIR}, ${PAIR}
    }`;

  test('a read gives the initial value, and then the one written', () => {
    expect(valuesOf(readWriteRead(`tosa.variable @state = dense<[1, -2]> : ${PAIR}`))).toEqual(['1 -2', '3 4']);
  });

  test('a variable without an initial value is undefined until it is written', () => {
    const [before, after] = resultsOf(readWriteRead('tosa.variable @state : tensor<?xi8>'));
    expect(before.values).toEqual(['0', '0']);
    expect(before.undefined[1].reason).toBe('@state is read before it has a value');
    expect(after.undefined).toBeUndefined();
  });

  test.each([
    [`tosa.variable @other : ${PAIR}`, "'state' has not been declared by 'tosa.variable'"],
    ['tosa.variable @state : tensor<3xi8>', "require same shapes for 'output1' ('tensor<2xi8>')"],
    ['tosa.variable @state : tensor<2xf32>', "require same element type for 'output1' ('i8')"],
    ['tosa.variable @state : tensor<*xi8>', "custom op 'tosa.variable' expected ranked type"],
    ['tosa.variable @state = 1 : i8', "custom op 'tosa.variable' expected shaped type"],
  ])('refuses %s', (declaration, message) => {
    expect(errorsOf(readWriteRead(declaration))).toEqual([expect.stringContaining(message)]);
  });

  test('an initial value of another element type verifies, but does not run', () => {
    const properties = 'sym_name = "state", type = i8, var_shape = dense<2> : tensor<1xindex>';
    const source = readWriteRead(
      `"tosa.variable"() <{${properties}, initial_value = dense<1.0> : tensor<2xf32>}> : () -> ()`,
    );
    expect(errorsOf(source)).toEqual([]);
    expect(() => valuesOf(source)).toThrow('the initial value of @state does not hold i8');
  });

  test('a sparse initial value verifies and prints, but does not run', () => {
    const declaration = `tosa.variable @state = sparse<0, 1> : ${PAIR}`;
    expect(expand(readWriteRead(declaration)).text).toContain(declaration);
    expect(() => valuesOf(readWriteRead(declaration))).toThrow('write this one as dense<...>');
  });

  test('an absurd rank is refused without being spelled out', () => {
    const properties = 'sym_name = "state", type = i8, var_shape = dense<1> : tensor<9000000000xindex>';
    expect(errorsOf(readWriteRead(`"tosa.variable"() <{${properties}}> : () -> ()`))).toEqual([
      "'tosa.variable' op has a rank past Narrowcast's limit of 65536",
    ]);
  });

  test('a visibility before the name is new in November', () => {
    const source = readWriteRead(`tosa.variable private @state : ${PAIR}`);
    expect(errorsOf(source, 'llvm-2026-11')).toEqual([]);
    expect(errorsOf(source, 'llvm-2026-07')[0]).toContain("expected valid '@'-identifier for symbol name");
  });
});

describe('custom', () => {
  const custom = (attributes) => `
    func.func @main(%x: ${INT}) -> ${INT} {
      %0 = tosa.custom %x {${attributes}} : (${INT}) -> ${INT}
      return %0 : ${INT}
    }`;

  test('verifies, and says why it cannot run', () => {
    const source = custom('operator_name = "swish", domain_name = "acme", implementation_attrs = ""');
    expect(errorsOf(source)).toEqual([]);
    expect(() => valuesOf(source)).toThrow('only the backend "acme" knows what its custom operator "swish" computes');
  });

  test('needs its three strings', () => {
    expect(errorsOf(custom('operator_name = "swish"'))).toEqual(["'tosa.custom' op requires attribute 'domain_name'"]);
  });
});
