import { describe, expect, test } from 'vitest';
import { diff, run } from '../../api/library';
import { createRandom } from '../../formats';

const func = (parameters, type, body, name = 'f') =>
  `func.func @${name}(${parameters}) -> ${type} {\n${body}\nreturn %y : ${type}\n}\n`;
const verdictOf = (before, after, options) => diff(before, after, options).lines[0];
const inputsOf = ({ inputs }) => new Map(inputs.map(({ name, data }) => [name, data]));

describe('a planted change', () => {
  /** Each family has ops of which any can take the place of another. Some agree on all inputs that reach them. */
  const FAMILIES = {
    f8E5M2: {
      constants: ['0.0', '-0.0', '1.0', '0.5', '3.0'],
      ops: 'addf subf mulf maximumf maxnumf minimumf minnumf',
    },
    i8: { constants: ['0', '1', '-1', '7', '-128'], ops: 'addi subi muli andi ori xori maxsi maxui minsi' },
  };
  const POSITIONS = 3;

  function program(element, { rows, constant, steps }) {
    const type = `tensor<${rows}x${POSITIONS}x${element}>`;
    const lines = steps.map(([op, a, b], i) => `%v${i + 2} = arith.${op} %v${a}, %v${b} : ${type}`);
    const row = `[${constant.join()}]`;
    const body = `%v1 = arith.constant dense<[${Array(rows).fill(row).join()}]> : ${type}\n${lines.join('\n')}`;
    return func(`%v0: ${type}`, type, body).replace('return %y', `return %v${steps.length + 1}`);
  }

  /** Every code at every position, in one plain run. */
  function everyResult(element, parts) {
    const bytes = Uint8Array.from({ length: 256 * POSITIONS }, (_, i) => Math.floor(i / POSITIONS));
    const inputs = new Map([['v0', { shape: [256, POSITIONS], format: element, bytes }]]);
    return run(program(element, { ...parts, rows: 256 }), { inputs }).runs[0].results[0].values.join();
  }

  test.each(Object.keys(FAMILIES))('in %s gets the verdict of brute force', (element) => {
    const random = createRandom(14);
    const below = (count) => Math.floor(random() * count);
    const pick = (items) => items[below(items.length)];
    const [{ constants }, ops] = [FAMILIES[element], FAMILIES[element].ops.split(' ')];
    const counts = { same: 0, differs: 0 };
    for (let trial = 0; trial < 120; trial++) {
      const steps = Array.from({ length: 1 + below(4) }, (_, i) => [pick(ops), i === 0 ? 0 : i + 1, below(i + 2)]);
      const before = { rows: 2, constant: Array.from({ length: POSITIONS }, () => pick(constants)), steps };
      const place = below(steps.length);
      const after =
        trial % 3 === 0
          ? { ...before, constant: before.constant.with(below(POSITIONS), pick(constants)) }
          : { ...before, steps: steps.with(place, steps[place].with(0, pick(ops))) };
      const texts = [before, after].map((parts) => program(element, parts));
      const found = verdictOf(...texts);
      expect(found.verdict, texts.join('')).toBe(
        everyResult(element, before) === everyResult(element, after) ? 'same' : 'differs',
      );
      counts[found.verdict]++;
      if (found.verdict !== 'differs') continue;
      const [a, b] = texts.map(
        (text) => run(text, { inputs: inputsOf(found.counterexample) }).runs[0].results[0].values,
      );
      expect(a).not.toEqual(b);
    }
    expect(Math.min(counts.same, counts.differs)).toBeGreaterThan(20);
  });
});

describe('what mixes positions', () => {
  const V = 'vector<2xi4>';
  const identity = func(`%x: ${V}`, V, `%y = arith.ori %x, %x : ${V}`);
  const shuffled = (mask) => func(`%x: ${V}`, V, `%y = vector.shuffle %x, %x [${mask}] : ${V}, ${V}`);

  test('is told from what does not', () => {
    expect(['0, 3', '1, 0', '0, 0'].map((mask) => verdictOf(identity, shuffled(mask)).verdict)).toEqual([
      'same',
      'differs',
      'differs',
    ]);
  });

  test('is proved on whole tensors if they are small, and otherwise only searched', () => {
    const sum = (type, element) =>
      func(`%x: ${type}`, element, `%y = vector.reduction <add>, %x : ${type} into ${element}`);
    expect(verdictOf(sum(V, 'i4'), sum(V, 'i4'))).toMatchObject({ verdict: 'same', tried: 256 });
    const wide = sum('vector<64xf32>', 'f32');
    expect(verdictOf(wide, wide)).toMatchObject({ verdict: 'none-found', canExhaust: false });
  });

  test('may be a linalg body that reads its index', () => {
    const T = 'tensor<300xi8>';
    const mapped = (body) =>
      func(
        `%x: ${T}`,
        T,
        `%y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : ${T}) {
        ^bb0(%e: i8): ${body}
        linalg.yield %r : i8 } -> ${T}`,
      );
    const plain = mapped('%r = arith.addi %e, %e : i8');
    const late = mapped(`%i = linalg.index 0 : index %last = index.constant 299 %is = arith.cmpi eq, %i, %last : index
      %twice = arith.addi %e, %e : i8 %r = arith.select %is, %e, %twice : i8`);
    expect(verdictOf(plain, func(`%x: ${T}`, T, `%y = arith.addi %x, %x : ${T}`))).toMatchObject({
      verdict: 'same',
      tried: 256,
    });
    expect(verdictOf(plain, late)).toMatchObject({ verdict: 'differs', counterexample: { before: { at: [299] } } });
  });
});

test('the search finds double rounding among all f32', () => {
  const direct = func('%x: f32', 'f8E4M3FN', '%y = arith.truncf %x : f32 to f8E4M3FN');
  const twice = func(
    '%x: f32',
    'f8E4M3FN',
    '%h = arith.truncf %x : f32 to f16\n%y = arith.truncf %h : f16 to f8E4M3FN',
    'g',
  );
  expect(verdictOf(direct + twice)).toMatchObject({
    verdict: 'differs',
    exhaustive: false,
    canExhaust: true,
    pair: ['@f', '@g'],
  });
});

test('the readings of a scale agree only if it is a power of two, and an op agrees with its expansion', () => {
  const scaled = (scale) =>
    func(`%x: f8E5M2, %s: ${scale}`, 'f16', `%y = arith.scaling_extf %x, %s : f8E5M2, ${scale} to f16`);
  const after = { scaleReading: 'exponent' };
  expect(['f8E8M0FNU', 'f8E4M3FN'].map((scale) => verdictOf(scaled(scale), undefined, { after }).verdict)).toEqual([
    'same',
    'differs',
  ]);
  expect(verdictOf(scaled('f8E4M3FN'), undefined, { expansion: 'value' })).toMatchObject({
    verdict: 'same',
    tried: 2 ** 16,
  });
});

test('inputs for which the first is undefined are left out, and the second may not add any', () => {
  const divide = func('%a: i8, %b: i8', 'i8', '%y = arith.divui %a, %b : i8');
  const guarded = func(
    '%a: i8, %b: i8',
    'i8',
    '%one = arith.constant 1 : i8\n%c = arith.maxui %b, %one : i8\n%y = arith.divui %a, %c : i8',
  );
  expect(verdictOf(divide, guarded)).toMatchObject({ verdict: 'same', leftOut: 256 });
  expect(verdictOf(guarded, divide)).toMatchObject({
    verdict: 'differs',
    differing: 256,
    kinds: [{ kind: 'undefined' }],
  });
});

test('bounds, held arguments and tolerances change the verdict, which names them', () => {
  const negated = func('%x: f16', 'f16', '%y = arith.negf %x : f16');
  const subtracted = func('%x: f16', 'f16', '%zero = arith.constant 0.0 : f16\n%y = arith.subf %zero, %x : f16');
  const under = (options) => verdictOf(negated, subtracted, options);
  expect(under({})).toMatchObject({ differing: 1, kinds: [{ kind: 'zero-sign' }] });
  expect(under({ zerosEqual: true })).toMatchObject({ verdict: 'same', conditions: ['-0 counts as +0'] });
  expect(under({ zerosEqual: true, nansEqual: false }).verdict).toBe('differs');
  expect(under({ bounds: [{ argument: 'x', min: '1', max: '2' }] })).toMatchObject({
    verdict: 'same',
    tried: 1025,
    conditions: ['%x is from 1 to 2'],
  });
  const inputs = new Map([['x', { shape: [], format: 'i8', bytes: Uint8Array.of(3) }]]);
  expect(under({ inputs })).toMatchObject({ tried: 1, conditions: ['%x is held at its given values'] });
  expect(() => under({ bounds: [{ argument: 'z', min: '1', max: '' }] })).toThrow('has an argument z');
});

test('what cannot be compared says why', () => {
  const plain = func('%x: i8', 'i8', '%y = arith.addi %x, %x : i8');
  expect(verdictOf(plain, func('%x: i16', 'i16', '%y = arith.addi %x, %x : i16')).reason).toContain(
    'takes (i8), but the second takes (i16)',
  );
  expect(verdictOf(plain, func('%x: i8', 'i8', '%y = acme.twice %x : i8')).reason).toContain('acme.twice');
});

test('a pass dump names the first pass that changed a result, and what it passed over', () => {
  const piece = (pass, op) =>
    `// -----// IR Dump After Some (${pass}) //----- //\n${func('%x: i8', 'i8', `%y = ${op} %x, %x : i8`)}\n`;
  const dump =
    piece('cse', 'arith.ori') +
    piece('fold', 'arith.andi') +
    piece('outline', 'acme.or') +
    piece('inline', 'arith.xori');
  const { lines, passedOver } = diff(dump.replaceAll('\n', '\r\n'));
  expect(lines).toMatchObject([
    { verdict: 'same', pair: ['@f after cse', '@f after fold'], passes: ['fold'] },
    { verdict: 'differs', pair: ['@f after fold', '@f after inline'], passes: ['outline', 'inline'] },
  ]);
  expect(passedOver).toEqual([
    expect.stringContaining('before cse'),
    expect.stringContaining('@f after outline is passed over'),
  ]);
});
