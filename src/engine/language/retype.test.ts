import { describe, expect, test } from 'vitest';
import { applyEdits, inspect, quickFixes } from '../api';
import { expand } from '../api/expand';
import { errorsOf } from '../api/testing';
import { sampleProgram } from '../opdef';
import { RELEASES } from '../releases';

/** The fixes of the first error; or those of the op called `stoppedAt`, where a run stops if the verifier passes it. */
function fixesOf(source, release = 'llvm-2026-07', stoppedAt) {
  const program = { source, release, target: { kind: 'none' } };
  const before = source.slice(0, source.lastIndexOf(stoppedAt)).split('\n');
  const start = { line: before.length, column: before.at(-1).length + 1 };
  const found = inspect(program).problems.find(({ range }) => !stoppedAt || range.start.line === start.line);
  const problem = found ?? { stage: 'run', range: { start }, remedies: [] };
  return quickFixes(program, undefined, [problem])[0];
}

const mended = (source, ...rest) => applyEdits(source, fixesOf(source, ...rest)[0]?.edits ?? []);

describe.each(['llvm-22', 'llvm-2026-11'])('in %s, the sample of each op', (release) => {
  /** Nothing in these ops says what their results are. */
  const FREE = [
    'tosa.custom',
    'tensor.empty',
    'tensor.cast',
    'tensor.splat',
    'tensor.from_elements',
    'tensor.bitcast',
    'ub.poison',
    'llvm.mlir.poison',
    'llvm.mlir.undef',
    'bufferization.to_buffer',
    'memref.cast',
    ...'broadcast splat from_elements step shape_cast bitcast constant_mask create_mask transfer_read'
      .split(' ')
      .map((name) => `vector.${name}`),
  ];
  // The results of IREE's ops are free too, and those of AMDGPU's, which have a caveat, are always one register.
  const sampled = [...RELEASES[release].ops.values()].filter(
    ({ name, sample, downstream, caveat }) => sample && !downstream && !caveat && !FREE.includes(name),
  );
  const programOf = (definition, change) =>
    sampleProgram({ ...definition, sample: () => ({ ...definition.sample([]), ...change }) });

  function expectMended(mistake, isShape) {
    let count = 0;
    for (const definition of sampled) {
      const { results, regions } = definition.sample([]);
      for (const [position, type] of results.entries()) {
        if (mistake(type) === type || (regions && definition.name !== 'tosa.cond_if')) continue;
        const source = programOf(definition, { results: results.with(position, mistake(type)) });
        // Any MX element type would do there.
        if (!isShape && definition.name === 'tosa.cast_to_block_scaled' && position === 0) continue;
        if (!isShape && errorsOf(source, release).length === 0) continue;
        expect.soft(mended(source, release, `"${definition.name}"`), source).toBe(sampleProgram(definition));
        count++;
      }
    }
    return count;
  }

  test('gets its shape back from a wrong size', () => {
    const grown = (type) => type.replace(/<(\d+)/, (_, size) => `<${Number(size) + 1}`);
    expect(expectMended(grown, true)).toBeGreaterThan(75);
  });

  test('gets its shape back from a wrong rank', () => {
    const deeper = (type) => (/^(?:tensor|!)/.test(type) ? type.replace('tensor<', 'tensor<7x') : `tensor<7x${type}>`);
    expect(expectMended(deeper, true)).toBeGreaterThan(130);
  });

  test('gets its element type back, where the verifier ties it to another', () => {
    const other = (type) =>
      type.replace(/^(tensor<.*x)\w+>$/, (all, sizes) => `${sizes}${all.endsWith('xf32>') ? 'i16' : 'f32'}>`);
    expect(expectMended(other, false)).toBeGreaterThan(55);
  });

  test('gets its shape back where its operands are too large to run', () => {
    const scatter = RELEASES[release].ops.get('tosa.scatter');
    const [rows, indices] = ['tensor<9x3000000000x3xf32>', 'tensor<9x3000000000xi32>'];
    const giving = (type) => programOf(scatter, { operands: [rows, indices, rows], results: [type] });
    expect(mended(giving('tensor<1x1x1xf32>'), release)).toBe(giving(rows));
  });

  test('is mended with a dynamic size, and in its custom form', () => {
    for (const definition of sampled.filter(({ name }) => name.startsWith('tosa.'))) {
      const { operands, results, regions } = definition.sample([]);
      if (regions || typeof operands[0] !== 'string' || !results[0]?.startsWith('tensor')) continue;
      const dynamic = operands.with(0, operands[0].replace(/<\d+/, '<?'));
      const right = programOf(definition, { operands: dynamic });
      if (errorsOf(right, release).length > 0) continue;
      const lines = expand(right, { release }).text.split('\n');
      const line = lines.findLastIndex((text) => text.includes(`${definition.name} `));
      const source = lines.with(line, lines[line].replace(/(-> \(?tensor<)/, '$17x')).join('\n');
      const result = mended(source, release, `${definition.name} `);
      expect.soft(result, source).not.toContain('<7x');
      expect.soft(errorsOf(result, release), source).toEqual([]);
    }
  });
});

describe('a corrected result type', () => {
  const [WRONG, RIGHT] = ['tensor<3x2xf32>', 'tensor<2x3xf32>'];
  const adding = (type) => `%sum = tosa.add %x, %x : (${RIGHT}, ${RIGHT}) -> ${type}`;

  test('goes on through users of both dialects, changing their results too', () => {
    const program = (rows, columns) => {
      const [type, sizes] = [`tensor<${rows}x${columns}xf32>`, `${rows}x${columns}`];
      return `func.func @f(%x: ${RIGHT}) -> (tensor<${columns}x${rows}xf16>, tensor<${sizes}xi1>, tensor<?x?xf32>) {
  ${adding(type)}
  %twice = arith.addf %sum, %sum : ${type}
  %less = arith.cmpf olt, %sum, %twice : ${type}
  %least = arith.select %less, %sum, %twice : tensor<${sizes}xi1>, ${type}
  %half = arith.truncf %least : ${type} to tensor<${sizes}xf16>
  %turned = tosa.transpose %half {perms = array<i32: 1, 0>} : (tensor<${sizes}xf16>) -> tensor<${columns}x${rows}xf16>
  %by = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %tiled = tosa.tile %sum, %by : (${type}, !tosa.shape<2>) -> tensor<${2 * rows}x${2 * columns}xf32>
  %open = tosa.abs %sum : (${type}) -> tensor<?x?xf32>
  return %turned, %less, %open : tensor<${columns}x${rows}xf16>, tensor<${sizes}xi1>, tensor<?x?xf32>
}`;
    };
    expect(fixesOf(program(3, 2)).map(({ title }) => title)).toEqual([`Make the result ${RIGHT}`]);
    expect(mended(program(3, 2))).toBe(program(2, 3));
  });

  test('goes into the functions that it is passed to, and out to the callers', () => {
    const program = (type) => `func.func @outer(%x: ${RIGHT}) -> ${type} {
  %0 = call @f(%x) : (${RIGHT}) -> ${type}
  return %0 : ${type}
}
func.func @f(%x: ${RIGHT}) -> ${type} {
  ${adding(type)}
  %0 = call @inner(%sum) : (${type}) -> ${type}
  return %0 : ${type}
}
"func.func"() <{sym_name = "inner", function_type = (${type}) -> ${type}}> ({
^bb0(%y: ${type}):
  %0 = tosa.exp %y : (${type}) -> ${type}
  "func.return"(%0) : (${type}) -> ()
}) : () -> ()`;
    expect(mended(program(WRONG))).toBe(program(RIGHT));
  });

  test('leaves a function alone that another call needs as it is', () => {
    const program = (type) => `func.func @f(%x: ${RIGHT}, %y: ${WRONG}) {
  ${adding(type)}
  call @g(%sum) : (${type}) -> ()
  call @g(%y) : (${WRONG}) -> ()
  return
}
func.func @g(%y: ${WRONG}) {
  return
}`;
    expect(mended(program(WRONG))).toBe(program(RIGHT));
  });

  test('goes through branches and loops', () => {
    const program = (type) => `func.func @f(%x: ${RIGHT}, %c: tensor<i1>) -> ${type} {
  ${adding(type)}
  %0 = tosa.cond_if %c : tensor<i1> -> ${type} {
    tosa.yield %sum : ${type}
  } else {
    %e = tosa.exp %sum : (${type}) -> ${type}
    tosa.yield %e : ${type}
  }
  %1:2 = tosa.while_loop (%a = %0, %go = %c) : (${type}, tensor<i1>) -> (${type}, tensor<i1>) {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%b: ${type}, %again: tensor<i1>):
    %e = tosa.exp %b : (${type}) -> ${type}
    tosa.yield %e, %again : ${type}, tensor<i1>
  }
  return %1#0 : ${type}
}`;
    expect(errorsOf(program(RIGHT))).toEqual([]);
    expect(mended(program(WRONG))).toBe(program(RIGHT));
  });

  test('follows an argument whose type was edited', () => {
    const program = (given, type) => `func.func @f(%x: tensor<4x${given}>) -> tensor<1x${type}> {
  %0 = arith.mulf %x, %x : tensor<4x${type}>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<4x${type}>) -> tensor<1x${type}>
  return %1 : tensor<1x${type}>
}`;
    expect(mended(program('bf16', 'f32'))).toBe(program('bf16', 'bf16'));
  });

  test.each([
    ['tosa.add %x, %y', '?x3', '?x1', '?x3'],
    ['tosa.add %x, %y', '?x?', '4x1', '4x?'],
    ['tosa.add %x, %y', '65536x1', '1x65536', '65536x65536'],
    ['tosa.concat %x, %y {axis = 0 : i32}', '?x?', '2x5', '?x5'],
  ])('of %s on %s and %s is %s', (op, x, y, result) => {
    const [a, b] = [x, y].map((sizes) => `tensor<${sizes}xf32>`);
    const source = `func.func @f(%x: ${a}, %y: ${b}) {\n  %0 = ${op} : (${a}, ${b}) -> tensor<9xf32>\n  return\n}`;
    expect(fixesOf(source)[0].title).toBe(`Make the result tensor<${result}xf32>`);
  });

  test.each([
    `tosa.add %x, %y : (${RIGHT}, ${WRONG}) -> ${RIGHT}`,
    `tosa.reduce_sum %x {axis = 2 : i32} : (${RIGHT}) -> ${RIGHT}`,
    `arith.extf %x : ${RIGHT} to tensor<2x3xf16>`,
    `arith.bitcast %x : ${RIGHT} to tensor<2x3xi16>`,
  ])('is not guessed for %s', (op) => {
    expect(fixesOf(`func.func @f(%x: ${RIGHT}, %y: ${WRONG}) {\n  %0 = ${op}\n  return\n}`)).toEqual([]);
  });
});
