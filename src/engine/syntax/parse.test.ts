import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check } from '../api/check';
import { errorsOf, valuesOf } from '../api/testing';
import { walk } from '../ir';
import { sampleProgram } from '../opdef';
import { RELEASES } from '../releases';
import { parseModule, printModule } from '.';

const [LLVM_22, JULY, NOVEMBER] = ['llvm-22', 'llvm-2026-07', 'llvm-2026-11'];

const parse = (source, options = {}) =>
  parseModule(source, { start: 0, end: source.length }, { ...RELEASES[JULY], ...options });
const inFunction = (body) => `func.func @f(%t: tensor<2xf32>, %x: f32) {\n${body}\nreturn\n}`;
const withAttribute = (text) => `func.func private @f() attributes {a =\n${text}\n}`;
const located = (source) =>
  check(source, { release: LLVM_22 }).problems.map(
    ({ range, message }) => `${range.start.line}:${range.start.column} ${message}`,
  );
const T = '(tensor<2xf32>) -> tensor<2xf32>';

describe('errors, as mlir-opt 22 words and places them', () => {
  it.each([
    ['%0 = arith.negf %x  // no type', "2:19 expected ':'"],
    ['%0 = arith.negf %x : f16', "2:17 use of value '%x' expects different type than prior uses: 'f16' vs 'f32'"],
    ['%0 = arith.negf %y : f32', '2:17 use of undeclared SSA value name'],
    ['%x = arith.negf %x : f32', "2:1 redefinition of SSA value '%x'"],
    ['%0:2 = arith.negf %x : f32', '2:1 operation defines 1 results but was provided 2 to bind'],
    ['%0 = arith.negf %x#1 : f32', '2:17 reference to invalid result number'],
    [`%0 = tosa.abz %t : ${T}`, "2:6 custom op 'tosa.abz' is unknown"],
    [
      `%0 = tosa.abs %t, %t : ${T}`,
      "2:15 custom op 'tosa.abs' number of operands and types do not match: got 2 operands and 1 types",
    ],
    [
      '%0 = tosa.abs %t : f32',
      "2:20 custom op 'tosa.abs' invalid kind of type specified: expected builtin.function, but found 'f32'",
    ],
    [`%0 = tosa.maximum %t {nan_mode = SKIP} : ${T}`, "2:38 custom op 'tosa.maximum' invalid nan_mode value: SKIP"],
    [
      `%0 = "tosa.reverse"(%t) <{axis = "0"}> : ${T}`,
      '2:6 invalid properties {axis = "0"} for op tosa.reverse: Invalid attribute `axis` in property conversion: "0"',
    ],
    ['"func.return"()[^next] : () -> ()', '2:17 reference to an undefined block'],
    ['%0 = arith.constant 1.0 : f32 ; remark', '2:31 unexpected character'],
  ])('%s', (body, expected) => expect(located(inFunction(body))).toEqual([expected]));

  it.each([
    ['dense<[1, 2]> : tensor<3xi8>', '2:1 inferred shape of elements literal ([2]) does not match type ([3])'],
    ['dense<[[1], 2]> : tensor<2x1xi8>', '2:14 tensor literal is invalid; ranks are not consistent between elements'],
    ['dense<256> : tensor<i8>', '2:7 integer constant out of range for type'],
    ['dense<-1> : tensor<ui8>', '2:8 expected unsigned integer elements, but parsed negative value'],
    ['dense<"0x0102"> : tensor<3xi8>', "2:1 elements hex data size is invalid for provided type: 'tensor<3xi8>'"],
    ['0x1F : f4E2M1FN', '2:1 hexadecimal float constant out of range for type'],
    ['vector<0xf32>', '2:1 vector types must have positive constant sizes but got 0'],
    ['!tosa.shape<-1>', '2:12 invalid rank (must be >= 0): -1'],
    ['!quant.uniform<i8<-200:1>:f32, 1.0>', '2:19 illegal storage type minimum: -200'],
    ['#missing', "2:9 undefined symbol alias id 'missing'"],
  ])('%s', (text, expected) => expect(located(withAttribute(text))).toEqual([expected]));

  it('gives both errors for a wrong enum case', () => {
    expect(located(withAttribute('#tosa.nan_mode<ignore>'))).toEqual([
      '2:16 expected ::mlir::tosa::NanPropagationMode to be one of: PROPAGATE, IGNORE',
      "2:22 failed to parse Tosa_NanPropagationModeAttr parameter 'value' which is to be a `::mlir::tosa::NanPropagationMode`",
    ]);
  });

  it("offers a literal's missing dot", () => {
    const source = inFunction('%0 = arith.constant dense<[1.5, 2]> : tensor<2xf32>');
    const [{ span, text }] = parse(source).diagnostics[0].remedies[0].edits;
    expect(source.slice(0, span.start) + text + source.slice(span.end)).toContain('[1.5, 2.0]');
  });

  it('offers the op that a misspelt name is nearest to', () => {
    expect(parse(inFunction(`%0 = tosa.recipocal %t : ${T}`)).diagnostics[0].remedies[0].title).toBe(
      'Write tosa.reciprocal',
    );
  });

  it('does not speak for upstream about a dialect that only upstream has', () => {
    expect(errorsOf(inFunction('%0 = complex.create %x, %x : complex<f32>'))).toEqual([
      "Narrowcast does not support 'complex.create' of the 'complex' dialect",
    ]);
  });

  it('reads unregistered ops, with their blocks, only when allowed', () => {
    const source = '"my.loop"() ({ "my.jump"()[^b] : () -> () ^b(%i: !my.count): "my.stop"() : () -> () }) : () -> ()';
    expect(errorsOf(source)[0]).toContain('unregistered dialect');
    expect(errorsOf(source, JULY, '--allow-unregistered-dialect')).toEqual([]);
  });
});

describe('releases', () => {
  const braces = inFunction(`%0 = tosa.reverse %t {axis = 0 : i32} : ${T}`);
  const clauses = inFunction(`%0 = tosa.reverse %t axis(0) : ${T}`);

  it('each reads its own spelling only', () => {
    expect([errorsOf(braces, JULY), errorsOf(clauses, NOVEMBER)]).toEqual([[], []]);
    expect(errorsOf(clauses, JULY)).toEqual(["expected ':'"]);
    expect(errorsOf(braces, NOVEMBER)).toEqual(["custom op 'tosa.reverse' expected 'axis'"]);
    expect(errorsOf(clauses.replace(') :', ') {axis = 0 : i32} :'), NOVEMBER)[0]).toContain(
      "inherent attribute 'axis'",
    );
  });

  it.each([LLVM_22, NOVEMBER])('%s reads both for the editor', (id) => {
    const [a, b] = [braces, clauses].map((source) => parse(source, { ...RELEASES[id], anySpelling: true }));
    expect([a.diagnostics, b.diagnostics]).toEqual([[], []]);
    expect(printModule(a.module, RELEASES[id])).toBe(printModule(b.module, RELEASES[id]));
  });

  it.each([
    ['f8E5M3FNU', [false, true, true]],
    ['mxi8', [false, false, true]],
    ['!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>', [false, true, true]],
    ['dense<tensor<2xi8> : [1 : i8, 2 : i8]>', [false, true, true]],
    ['-1.0 : f8E8M0FNU', [true, true, false]],
  ])('%s', (text, accepted) => {
    expect([LLVM_22, JULY, NOVEMBER].map((id) => errorsOf(withAttribute(text), id).length === 0)).toEqual(accepted);
  });

  it('rounds a literal just past a tie twice before November, and once since', () => {
    const source =
      'func.func @f() -> f4E2M1FN { %0 = arith.constant 2.50000000000000000001 : f4E2M1FN return %0 : f4E2M1FN }';
    expect([JULY, NOVEMBER].map((release) => valuesOf(source, { release }))).toEqual([['2'], ['3']]);
  });
});

describe('data', () => {
  const constant = (literal, type, rest = '') =>
    `func.func @f() -> ${type} { %0 = arith.constant ${literal} : ${type} return %0 : ${type} } ${rest}`;

  it.each([
    ['dense<[[1, -2], [255, 0x7F]]>', 'tensor<2x2xi8>', '1 -2 -1 127'],
    ['dense<[0x7F800000, -0.0, 1.e1]>', 'tensor<3xf32>', 'inf -0 10'],
    ['dense<"0x003C00C0">', 'tensor<2xf16>', '1 -2'],
    ['dense<"0x010000000080">', 'tensor<2xi48>', '-140737488355327 -140737488355327'],
    ['dense<[-9223372036854775808, 9007199254740993]>', 'tensor<2xi64>', '-9223372036854775808 9007199254740993'],
  ])('%s', (literal, type, values) => expect(valuesOf(constant(literal, type))).toEqual([values]));

  it('wants two numbers for each complex element', () => {
    const errors = (literal) => errorsOf(withAttribute(`dense<${literal}> : tensor<2xcomplex<i8>>`));
    expect(['(1, 2)', '[(1, 2), (3, 4)]', '1', '[1, 2]'].map(errors)).toEqual([
      [],
      [],
      ["parsed 1 elements, but type ('complex<i8>') expected 2 elements"],
      ["parsed 2 elements, but type ('tensor<2xcomplex<i8>>') expected 4 elements"],
    ]);
  });

  it('computes nothing from pairs that stand for plain numbers', () => {
    const source = constant('dense<[(1, 2), (3, 4)]>', 'tensor<2xi8>');
    expect(() => valuesOf(source)).toThrow('does not give the elements of tensor<2xi8>');
  });

  it('takes a resource from the end of the file, and accepts one that is elided', () => {
    const section = '{-# dialect_resources: { builtin: { weights: "0x0100000005FE" } } #-}';
    expect(valuesOf(constant('dense_resource<weights>', 'tensor<2xi8>', section))).toEqual(['5 -2']);
    expect(errorsOf(constant('dense_resource<__elided__>', 'tensor<2xi8>'))).toEqual([]);
  });
});

describe('recovery', () => {
  const damagedNames = ({ module }) => {
    const names = [];
    walk(module, (op) => op.damaged && names.push(op.name));
    return names;
  };

  it.each([
    ['a missing type', '%0 = tosa.abs %t'],
    ['an open brace', `%0 = tosa.abs %t {a = 1 : ${T}`],
    ['a stray brace', `%0 = tosa.abs %t a = 1} : ${T}`],
    ['an open string', `%0 = tosa.abs %t {a = "b} : ${T}`],
    ['a dangling comma', '%0 = tosa.abs %t,'],
    ['an undefined operand', `%0 = tosa.abs %u : ${T}`],
    ['a wrong alias', `%0 = tosa.abs %t : (!u) -> tensor<2xf32>`],
  ])('gives one error for %s', (_, line) => {
    const parsed = parse(
      `${inFunction(`${line}\n%1 = tosa.exp %0 : ${T}\n%2 = tosa.log %t : ${T}`)}\nfunc.func private @g()`,
    );
    expect(parsed.diagnostics).toHaveLength(1);
    expect(damagedNames(parsed)).toEqual(['tosa.abs', 'tosa.exp']);
    expect(printModule(parsed.module, RELEASES[JULY])).toMatch(/tosa\.log[^]*\n {2}func\.func private @g/);
  });

  it('skips the regions of an op that it cannot read', () => {
    const parsed = parse(inFunction(`scf.for %i = %a until %b {\n  %0 = what %i\n}\n%0 = tosa.abs %t : ${T}`));
    expect([parsed.diagnostics.length, damagedNames(parsed)]).toEqual([1, ['scf.for']]);
  });

  it('marks the errors that upstream would not reach', () => {
    const { diagnostics } = parse(inFunction('%0 = arith.negf %x\n%1 = arith.negf %x : f16'));
    expect(diagnostics.map(({ beyondUpstream }) => beyondUpstream)).toEqual([undefined, true]);
  });

  it('never throws, and keeps every span within the text', () => {
    const programs = [...RELEASES[JULY].ops.values()]
      .flatMap((op) => sampleProgram(op) ?? [])
      .flatMap((text) => [text, printModule(parse(text).module, RELEASES[JULY])]);
    const piece = fc.oneof(
      fc.constantFrom(...'(){}[]<>,:=-"%#!^@x?\n\\'.split(''), '', '{-#', 'loc', 'dense<', '0x'),
      fc.string(),
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), piece), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(fc.constantFrom(...programs), edits, fc.boolean(), (program, changes, anySpelling) => {
        const source = changes.reduce((text, [at, cut, added]) => {
          const start = at % (text.length + 1);
          return text.slice(0, start) + added + text.slice(start + cut);
        }, program);
        const { module, diagnostics } = parse(source, { anySpelling });
        expect(printModule(module, RELEASES[JULY])).toContain('module');
        expect(
          diagnostics.filter(({ span }) => !(0 <= span.start && span.start <= span.end && span.end <= source.length)),
        ).toEqual([]);
      }),
      { seed: 1, numRuns: 1500 },
    );
  }, 60_000);
});

describe('the text', () => {
  it('means the same with CRLF, a byte order mark, tabs and any comment', () => {
    const clean = inFunction(`  %0 = tosa.abs %t : ${T}`);
    const saved = `\uFEFF${clean.replaceAll('  ', '\t').replaceAll('\n', ' // größe 😀\r\n')}`;
    expect(parse(saved).diagnostics).toEqual([]);
    expect(printModule(parse(saved).module, RELEASES[JULY])).toBe(printModule(parse(clean).module, RELEASES[JULY]));
  });

  it('is read only within its slice, with offsets into the whole', () => {
    const source = 'junk func.func private @f(i32) junk';
    const { module, diagnostics } = parseModule(source, { start: 5, end: 30 }, RELEASES[JULY]);
    expect([diagnostics, module.regions[0].blocks[0].operations[0].span]).toEqual([[], { start: 5, end: 30 }]);
  });

  const chain = (count, line) => Array.from({ length: count }, (_, i) => line(i + 1, i)).join('\n');
  it.each([
    ['regions', 'module {'.repeat(5000)],
    ['arrays', withAttribute('['.repeat(5000))],
    ['literals', withAttribute(`dense<${'['.repeat(5000)}`)],
    ['types', withAttribute('tuple<'.repeat(5000))],
    ['dimensions', withAttribute(`tensor<${'1x'.repeat(5000)}f32>`)],
    ['aliases that nest', `#a0 = 1\n${chain(5000, (i, before) => `#a${i} = [#a${before}]`)}`],
    ['aliases that double', `#a0 = 1\n${chain(60, (i, before) => `#a${i} = [#a${before}, #a${before}]`)}`],
  ])('is refused past the limit on %s', (_, source) => {
    expect(parse(source).diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('limit')]);
  });

  it('is indexed for the editor', () => {
    const source = `!v = tensor<2xf32>\nfunc.func @f(%t: !v) {\n%0 = tosa.reverse %t {axis = 0 : i32} : (!v) -> tensor<?xf32>\ncall @f(%t) : (!v) -> ()\nreturn\n}`;
    const { index } = parse(source);
    const text = ({ start, end }) => source.slice(start, end);
    const reverse = [...index.ops.values()].find(({ op }) => op.name === 'tosa.reverse');
    expect(index.uses.map(({ span, value }) => [text(span), value.span.start])).toEqual([
      ['%t', 32],
      ['%t', 32],
    ]);
    expect(reverse.types.map(({ span }) => text(span))).toEqual(['!v', 'tensor<?xf32>']);
    expect(text(reverse.attributes[0].valueSpan)).toBe('0 : i32');
    expect(index.aliases.get('!v').uses).toHaveLength(3);
    expect(index.symbols.map(({ name, defines }) => [name, defines])).toEqual([
      ['f', true],
      ['f', false],
    ]);
  });
});
