// Help that says what to change is followed here, as a reader would follow it, and the error must then be gone.
import { describe, expect, test } from 'vitest';
import { RELEASE_IDS, applyEdits, check, inspect, quickFixes } from '.';
import { readOptFlags } from '../compile';
import { STRICT, program, sizes, validating, zero } from '../dialects/tosa/testing';
import { sampleProgram } from '../opdef';
import { RELEASES } from '../releases';
import { supportRows } from '../target';
import { errorsOf } from './testing';

const problemsOf = (source, release = 'llvm-2026-07', target = { kind: 'from-text' }) =>
  inspect({ source, release, target }).problems;
const inFunction = (parameters, body) => `func.func @f(${parameters}) {\n  ${body}\n  return\n}`;

function fixesOf(source, release = 'llvm-2026-07', target = { kind: 'from-text' }) {
  const { problems, target: active } = inspect({ source, release, target });
  return quickFixes({ source, release, target }, active, problems)[0];
}

describe('a window whose steps do not end on the edge', () => {
  const image = (height, width) => `1x${height}x${width}x1xf32`;
  const SOURCES = {
    conv2d: ({ kernel, stride, pad, ...at }) =>
      program(
        'conv2d',
        [image(at.inputheight, at.inputwidth), image(kernel, kernel), '1xf32', zero('f32'), zero('f32')],
        [
          'acc_type = f32',
          sizes('dilation', 1, 1),
          sizes('stride', stride, stride),
          sizes('pad', pad, at.pad_bottom, pad, at.pad_right),
        ],
        image(at.resultheight, at.resultwidth),
      ),
    max_pool2d: ({ kernel, stride, pad, ...at }) =>
      program(
        'max_pool2d',
        [image(at.inputheight, at.inputwidth)],
        [
          sizes('kernel', kernel, kernel),
          sizes('stride', stride, stride),
          sizes('pad', pad, at.pad_bottom, pad, at.pad_right),
        ],
        image(at.resultheight, at.resultwidth),
      ),
    resize: ({ kernel, stride, pad, ...at }) =>
      program(
        'resize',
        [
          image(at.inputheight, at.inputwidth),
          [kernel, stride, kernel, stride],
          [pad, pad],
          [at.border_y, at.border_x],
        ],
        'mode = #tosa.resize_mode<BILINEAR>',
        image(at.resultheight, at.resultwidth),
      ),
  };
  const settings = (input, kernel, stride, pad, result) => ({
    kernel,
    stride,
    pad,
    pad_bottom: pad,
    pad_right: pad,
    border_y: 0,
    border_x: 0,
    inputheight: input,
    inputwidth: 8,
    resultheight: result,
    resultwidth: 4,
  });

  test('loses the padding that frameworks ignore, by one fix', () => {
    const source = SOURCES.conv2d(settings(8, 3, 2, 1, 4));
    expect(problemsOf(source)[0].help).toContain('set pad_bottom to 0, and set pad_right to 0.');
    const [{ title, edits }] = fixesOf(source);
    expect(title).toBe('Set pad to [1, 0, 1, 0]');
    expect(errorsOf(applyEdits(source, edits))).toEqual([]);
  });

  test.each(Object.keys(SOURCES))('of %s fits once its help is followed', (name) => {
    const cases = [5, 8].flatMap((input) =>
      [1, 2, 3].flatMap((kernel) =>
        [2, 3].flatMap((stride) =>
          [0, 1].flatMap((pad) => [2, 3, 4, 5].map((result) => settings(input, kernel, stride, pad, result))),
        ),
      ),
    );
    const misfits = cases
      .map((given) => [given, problemsOf(SOURCES[name](given))[0]])
      .filter(([, found]) => found?.message.includes('divisible'));
    expect(misfits.length).toBeGreaterThan(30);
    for (const [given, { help }] of misfits) {
      const steps = [...help.matchAll(/set (\w+) to (-?\d+)|make the (\w+)'s (\w+) (\d+)/g)];
      const changes = steps.map(([, setting, value, side, axis, size]) => [
        setting ?? side + axis,
        Number(value ?? size),
      ]);
      const source = SOURCES[name]({ ...given, ...Object.fromEntries(changes) });
      expect.soft(errorsOf(source, undefined, ...validating()), `${help}\n${source}`).toEqual([]);
    }
  });
});

test.each(RELEASE_IDS)('in %s, each way of changing the target that help lists gives one that takes the op', (id) => {
  const release = RELEASES[id];
  const flagsOf = ({ version, profiles, extensions }) => [
    `-tosa-attach-target=specification_version=${version} profiles=${profiles.join()}${extensions.length > 0 ? ` extensions=${extensions.join()}` : ''}`,
    STRICT,
  ];
  const follow = (target, way) => ({
    version: /set the version to ([\w.]*\w)/.exec(way)?.[1] ?? target.version,
    profiles: [...target.profiles, ...(way.match(/pro_\w+/g) ?? [])],
    extensions: [...target.extensions, ...(/the extensions? (.*\w)/.exec(way)?.[1].split(' and ') ?? [])],
  });
  let followed = 0;
  for (const { op, types } of supportRows(release).filter((_, i) => i % 5 === 0)) {
    const source = sampleProgram(release.ops.get(op), types);
    const start = { version: '1.0', profiles: ['pro_int'], extensions: [] };
    const under = (target) => check(source, { release: id, flags: readOptFlags(flagsOf(target)).flags }).problems;
    const [problem] = under(start);
    for (const way of problem?.help?.startsWith('In the target') ? problem.help.split(', or else ') : []) {
      const left = under(follow(start, way)).filter(
        ({ message, range }) =>
          /^(?:use of )?extension/.test(message) ||
          (message === problem.message && range.start.line === problem.range.start.line),
      );
      expect.soft(left, `${way}\n${source}`).toEqual([]);
      followed++;
    }
  }
  expect(followed).toBeGreaterThan(30);
});

const T = 'tensor<2x3xf32>';
const onTensor = (op, result = T) => inFunction(`%x: ${T}`, `%0 = ${op} : (${T}) -> ${result}`);
const validated = (source) => `// RUN: mlir-opt %s -tosa-validate\n${source}`;
const identityOf = (element) =>
  validated(
    inFunction(`%x: tensor<2x${element}>`, `%0 = tosa.identity %x : (tensor<2x${element}>) -> tensor<2x${element}>`),
  );

// A program with a gap, what fills it wrongly, and where the help says what belongs there.
test.each([
  [(it) => inFunction('', `%0 = arith.constant ${it} : f32`), '-3', /dot: (-3.0)/],
  [(it) => onTensor(`tosa.clamp %x {min_val = ${it}, max_val = ${it}}`), '1 : i8', /such as (.*)\./],
  [(it) => onTensor(`tosa.argmax %x {axis = ${it} : i32}`, 'tensor<2xi32>'), '2', /from 0 to (\d)/],
  [(it) => onTensor(`tosa.reduce_sum %x {axis = ${it} : i32}`, 'tensor<2x1xf32>'), '2', /the last is (\d)/],
  [(it) => onTensor(`tosa.concat %x {axis = ${it} : i32}`), '2', /0 to (\d)/],
  [(it) => inFunction('%x: f32', `%0 = ${it} %x : f32 to f16`), 'arith.extf', /types is (\S+)\./],
  [(it) => inFunction('%x: bf16', `%0 = ${it} %x : bf16 to f16`), 'arith.extf', /types is (\S+)\./],
  [(it) => inFunction('%x: i8', `%0 = ${it} %x : i8 to i32`), 'arith.trunci', /types is (\S+) or/],
  [(it) => inFunction(`%x: ${it}`, `%0 = arith.addi %x, %x : ${it}`), 'ui8', /write (\w+)/],
  [(it) => inFunction(`%x: ${it}`, `%0 = tosa.abs %x : (${it}) -> ${it}`), 'f32', /written (\S+) or/],
  [(it) => inFunction('', `%0 = arith.constant dense<[${it}]> : tensor<1xf32>`), 'nan', /such as (\w+)/],
  [(it) => `${it}\n${inFunction('', `%0 = tosa.variable_read @v : ${T}`)}`, '', /write: (.*)/],
  [(it) => `func.func @f() {\n  %0 = arith.constant 1 : i8\n  ${it}\n}`, '', /block with (\w+)/],
  [(it) => `${it} @name()`, 'func.func', /written (.*) @/],
  [
    (it) => onTensor(`tosa.reduce_max %x {axis = 1 : i32, nan_mode = ${it}}`, 'tensor<2x1xf32>'),
    'SKIP',
    /choices are (\w+)/,
  ],
  [identityOf, 'ui7', /write (\w+)/],
  [identityOf, '!quant.uniform<i8:f32, 0.5>', /use (\w+)/],
  [identityOf, 'f64', /floats are (\w+)/],
])('help %# gives what belongs in the gap', (withGap, wrong, advice) => {
  const [{ help }] = problemsOf(withGap(wrong));
  expect(help).toMatch(advice);
  expect(problemsOf(withGap(advice.exec(help)[1]))).toEqual([]);
});

describe('an unknown op', () => {
  const using = (name) => inFunction(`%x: ${T}`, `%0 = ${name} %x : (${T}) -> ${T}`);

  test.each([
    ['tosa.recipocal', 'tosa.reciprocal'],
    ['tosa.sigmiod', 'tosa.sigmoid'],
    ['tosa.tanhh', 'tosa.tanh'],
    ['tosa.transpos', 'tosa.transpose'],
    ['tosa.ReduceSum', 'tosa.reduce_sum'],
    ['tosa.conv_2d', 'tosa.conv2d'],
    ['tsoa.abs', 'tosa.abs'],
    ['arith.adf', 'arith.addf'],
  ])('%s is a misspelling of %s', (written, meant) => {
    expect(applyEdits(using(written), fixesOf(using(written))[0].edits)).toBe(using(meant));
  });

  test.each(
    'sqrt tan sinh acos erfc exp2 log2 log10 conv1d avg_pool3d ifft2d irfft2d cat div neg reduce_mean not_equal less'.split(
      ' ',
    ),
  )('tosa.%s is another op, and no misspelling', (name) => {
    expect(fixesOf(using(`tosa.${name}`))).toEqual([]);
  });

  test('of another release names that release, in either form, and is no misspelling', () => {
    for (const source of [using('tosa.argmin'), inFunction('', '"tosa.argmin"() : () -> ()')]) {
      expect(problemsOf(source)[0].help).toBe('This release has no tosa.argmin. It is in llvm-2026-11.');
      expect(fixesOf(source)).toEqual([]);
    }
  });

  test('of another dialect is named', () => {
    expect(problemsOf(using('tosa.sqrt'))[0].help).toContain('math.sqrt');
  });

  test('in generic form is mended within its quotes', () => {
    const generic = (name) => inFunction(`%x: ${T}`, `%0 = "${name}"(%x) : (${T}) -> ${T}`);
    for (const written of ['tosa.flor', 'tsoa.floor'])
      expect(applyEdits(generic(written), fixesOf(generic(written))[0].edits)).toBe(generic('tosa.floor'));
  });
});

describe('an unmet expectation of validation', () => {
  const body = inFunction(
    `%x: ${T}`,
    `// expected-error@+1 {{bf16}}\n  %0 = tosa.cast %x : (${T}) -> tensor<2x3xbf16>`,
  );
  const lit = `// RUN: mlir-opt %s -verify-diagnostics ${STRICT}\n${body}`;
  const chosen = {
    kind: 'chosen',
    target: { version: '1.0', level: '8k', profiles: ['pro_fp'], extensions: ['bf16'] },
    options: { strict: true },
  };

  test('says that no target is set, on the command line too', () => {
    expect(problemsOf(body)[0].help).toContain('No target is set');
    expect(check(body, { flags: { verifyDiagnostics: true } }).problems[0].help).toContain('No target is set');
  });

  test.each([chosen, { kind: 'none' }])(
    'says that the choice $kind overrides the RUN line, and offers that line',
    (target) => {
      expect(problemsOf(lit, undefined, target)[0].help).toContain('overrides the RUN line');
      const [fix] = fixesOf(lit, undefined, target);
      expect(problemsOf(lit, undefined, fix.target)).toMatchObject([{ expected: true }]);
    },
  );

  test("does not blame the target where the RUN line's gives no such error either", () => {
    const [{ help }] = problemsOf(lit.replace('{{bf16}}', '{{other}}'), undefined, chosen);
    expect(help).not.toContain('target');
  });
});
