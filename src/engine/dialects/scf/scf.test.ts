import { describe, expect, test } from 'vitest';
import { Session, query } from '../../api';
import { expand } from '../../api/expand';
import { run } from '../../api/run';
import { errorsOf, resultsOf, valuesOf } from '../../api/testing';

/** `%c0` and its like are indices. */
function program(body, type = 'index') {
  const constants = [...new Set(body.match(/%c\d+/g))].map((name) => name.replace(/%c(\d+)/, '$& = index.constant $1'));
  return `func.func @f() -> ${type} {\n${constants.join('\n')}\n${body}\nreturn %r : ${type}\n}`;
}
const stopOf = (source) => run(source).problems[0]?.message;
const start = (source) =>
  new Session({ source, release: 'llvm-2026-07', scaleReading: 'value', functionId: null, seed: 0 });
const summing = (bounds) => `%r = scf.for %i = ${bounds} iter_args(%sum = %c0) -> (index) {
  %next = index.add %sum, %i
  scf.yield %next : index
}`;
const switching = (on) =>
  `%r = scf.index_switch ${on} -> index case 2 { scf.yield %c20 : index } case 5 { scf.yield %c50 : index } default { scf.yield %c9 : index }`;

test.each([
  [summing('%c1 to %c10 step %c3'), '12'],
  [summing('%c10 to %c1 step %c3'), '0'],
  [switching('%c5'), '50'],
  [switching('%c3'), '9'],
  [
    `%b = index.cmp ugt(%c1, %c2)
    scf.if %b { %unused = index.sizeof }
    %r = scf.if %b -> index { scf.yield %c1 : index } else { scf.yield %c2 : index }`,
    '2',
  ],
  [
    `%r = scf.while (%n = %c1) : (index) -> index {
      %go = index.cmp slt(%n, %c100)
      scf.condition(%go) %n : index
    } do {
    ^bb0(%m: index):
      %next = index.mul %m, %c3
      scf.yield %next : index
    }`,
    '243',
  ],
  ['%r = scf.execute_region -> index { scf.yield %c7 : index }', '7'],
  [
    `%from = arith.constant 126 : i8
    %to = arith.constant -126 : i8
    %by = arith.constant 1 : i8
    %r = scf.for unsigned %i = %from to %to step %by iter_args(%n = %c0) -> (index) : i8 {
      %next = index.add %n, %c1
      scf.yield %next : index
    }`,
    '4',
  ],
  ['scf.forall (%i) = (1) to (%c4) step (2) { }\n%r = index.sizeof', '64'],
  ['%r = affine.apply affine_map<(i)[n] -> ((n - i * 2) floordiv 4)>(%c5)[%c3]', '-2'],
  ['%r = affine.apply affine_map<(i) -> (-i mod 4 + i ceildiv 2)>(%c5)', '6'],
  ['%r = affine.min affine_map<(i) -> (10 - i, 4)>(%c8)', '2'],
  ['%r = affine.max affine_map<()[n] -> (n - 3, 0)>()[%c1]', '0'],
  ['%a, %r, %b = affine.delinearize_index %c47 into (%c3, 4) : index, index, index', '2'],
  ['%r = affine.linearize_index disjoint [%c3, %c2, %c3] by (5, %c3, 4) : index', '47'],
  ['%m = index.sub %c0, %c7\n%r = index.floordivs %m, %c2', '-4'],
  ['%m = arith.constant -1 : i8\n%r = index.castu %m : i8 to index', '255'],
])('%s', (body, value) => {
  expect(valuesOf(program(body))).toEqual([value]);
  expect(valuesOf(expand(program(body)).text)).toEqual([value]);
});

test.each([
  [summing('%c0 to %c4 step %c0'), 'the step is 0, but it must be positive'],
  ['scf.forall (%i) = (0) to (4) step (%c0) { }\n%r = index.sizeof', 'the step is 0'],
  [summing('%c0 to %c4000000000000 step %c1'), 'its 4000000000000 turns are past the limit'],
  [`%p = ub.poison : index\n${summing('%c0 to %p step %c1')}`, 'it depends on %p, which is undefined'],
])('%s stops', (body, message) => {
  expect(stopOf(program(body))).toContain(message);
});

test.each([
  ['%r = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %c0) -> (index) { }', 'needs (index) from scf.yield'],
  ['%b = index.bool.constant true\n%r = scf.if %b -> index { scf.yield %c0 : index }', 'needs one block in region #1'],
  ['%r = affine.apply affine_map<(i, j) -> (i * j)>(%c0, %c1)', 'this is not affine'],
  ['%r = affine.apply affine_map<(i) -> (k)>(%c0)', "'k' is neither a dimension nor a symbol"],
  ['%r = affine.apply affine_map<(i) -> (i)>(%c0, %c1)', 'is given 2 dimensions for a map of 1'],
  ['%r = affine.apply affine_map<(i) -> (i, i)>(%c0)', 'needs a map of one result, but has 2'],
])('%s is an error', (body, message) => {
  expect(errorsOf(program(body))).toEqual([expect.stringContaining(message)]);
});

test('a division by zero in a map is undefined, even beside a smaller result', () => {
  const [result] = resultsOf(program('%r = affine.min affine_map<(i)[n] -> (0, i mod n)>(%c5)[%c0]'));
  expect(result.undefined).toEqual([{ index: 0, reason: expect.stringContaining('divides by zero') }]);
});

describe('a loop that writes tiles', () => {
  const [N, ROW] = [1024, 'tensor<8xf32>'];
  const WHOLE = `tensor<${N}xf32>`;
  const slice = '[%i] [8] [1]';
  const tile = `%n = arith.index_cast %i : index to i32
    %x = arith.sitofp %n : i32 to f32
    %tile = tensor.splat %x : ${ROW}`;
  const sumOf = ([values]) => values.split(' ').reduce((sum, value) => sum + Number(value), 0);
  const STARTS = (8 * 8 * (127 * 128)) / 2;
  const looping = (body, carried = '%acc = %zeros', types = WHOLE, results = '%r') =>
    program(
      `%zeros = arith.constant dense<0.0> : ${WHOLE}
      ${results} = scf.for %i = %c0 to %c${N} step %c8 iter_args(${carried}) -> (${types}) {
        ${tile}
        ${body}
      }`,
      WHOLE,
    );
  const inserting = (name, dest) => `${name} = tensor.insert_slice %tile into ${dest}${slice} : ${ROW} into ${WHOLE}`;

  test('is not refused for the size of the tensor', () => {
    const T = 'tensor<1024x1024xi8>';
    const source = program(
      `%e = tensor.empty() : ${T}
      %tile = arith.constant dense<3> : tensor<8x16xi8>
      %all = scf.for %i = %c0 to %c1024 step %c8 iter_args(%rows = %e) -> (${T}) {
        %row = scf.for %j = %c0 to %c1024 step %c16 iter_args(%acc = %rows) -> (${T}) {
          %next = tensor.insert_slice %tile into %acc[%i, %j] [8, 16] [1, 1] : tensor<8x16xi8> into ${T}
          scf.yield %next : ${T}
        }
        scf.yield %row : ${T}
      }
      %r = tensor.extract %all[%c500, %c1023] : ${T}`,
      'i8',
    );
    expect(valuesOf(source)).toEqual(['3']);
    expect(start(source).report.values.find(({ id }) => id === '%all').undefinedReasons).toEqual([]);
  });

  test('shows the last turn as it was', () => {
    const session = start(looping(`${inserting('%next', '%acc')}\nscf.yield %next : ${WHOLE}`));
    const lastTile = (id) => session.value(id).tensor.codes.at(-1);
    expect([lastTile('%acc'), lastTile('%next') > 0, session.value('%zeros').tensor.codes.some(Boolean)]).toEqual([
      0,
      true,
      false,
    ]);
  });

  // Each would be changed by a write in place. `%r` lags one turn behind, so it lacks the last tile.
  test.each([
    ['is carried twice', `${inserting('%next', '%acc')}\nscf.yield %next, %acc`],
    [
      'has a view',
      `%view = tensor.cast %acc : ${WHOLE} to ${WHOLE}\n${inserting('%next', '%acc')}\nscf.yield %next, %view`,
    ],
    [
      'comes out of a branch',
      `%same = scf.execute_region -> ${WHOLE} { scf.yield %acc : ${WHOLE} }\n${inserting('%next', '%same')}\nscf.yield %next, %acc`,
    ],
    [
      'starts an inner loop',
      `%next = scf.for %k = %c0 to %c2 step %c1 iter_args(%inner = %acc) -> (${WHOLE}) {
        ${inserting('%new', '%inner')}
        scf.yield %new : ${WHOLE}
      }
      scf.yield %next, %acc`,
    ],
  ])('keeps a tensor that %s', (_, body) => {
    const lagging = `${body.replace(/scf.yield %next, (%\w+)$/, `%seen = tensor.extract $1[%i] : ${WHOLE}\n%kept = tensor.insert %seen into %log[%i] : ${WHOLE}\nscf.yield %next, %kept`)} : ${WHOLE}, ${WHOLE}`;
    const both = ['%acc = %zeros, %log = %zeros', `${WHOLE}, ${WHOLE}`];
    expect(sumOf(valuesOf(looping(lagging, ...both, '%all, %r')))).toBe(0);
    expect(sumOf(valuesOf(looping(lagging, ...both, '%r, %none')))).toBe(STARTS);
  });

  test.each([
    ['scf.for', `scf.for %i = %c0 to %c${N} step %c8 iter_args(%acc = %e) -> (tensor<${N}xbf16>)`],
    ['scf.forall', `scf.forall (%i) = (0) to (${N}) step (8) shared_outs(%acc = %e) -> (tensor<${N}xbf16>)`],
  ])('has its error against f64 in %s', (name, head) => {
    const insertion = `%half into %acc${slice} : tensor<8xbf16> into tensor<${N}xbf16>`;
    const end =
      name === 'scf.for'
        ? `%next = tensor.insert_slice ${insertion}\nscf.yield %next : tensor<${N}xbf16>`
        : `scf.forall.in_parallel { tensor.parallel_insert_slice ${insertion} }`;
    const body = `%e = tensor.empty() : tensor<${N}xbf16>
    %r = ${head} {
      ${tile}
      %ones = arith.constant dense<1.0> : ${ROW}
      %odd = arith.addf %tile, %ones : ${ROW}
      %half = arith.truncf %odd : ${ROW} to tensor<8xbf16>
      ${end}
    }`;
    const source = program(body, `tensor<${N}xbf16>`);
    // From 256 on, bf16 loses the 1 that was added.
    expect(sumOf(valuesOf(source))).toBe(STARTS + 256);
    const { total } = query(start(source), 'programPrecision', {}).find(({ id }) => id === '%r');
    expect(total.largestError).toBe(1);
  });
});
