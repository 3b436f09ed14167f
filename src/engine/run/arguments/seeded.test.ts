// Links hold seeds and `?`, not values and sizes. If a test here fails, stored links have changed their meaning: mend
// the code. Update a line of seeded.snap only in a commit that changes nothing but that op's sample or type rows.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { Comparison, Session, measureScaling } from '../../api';
import { sampleProgram } from '../../opdef';
import { RELEASES } from '../../releases';

const FIRST_RELEASES = ['llvm-2025-10', 'llvm-22', 'llvm-2026-07', 'llvm-2026-11'];
const KINDS = ['normal', 'uniform', 'log-normal', 'outliers', 'ramp', 'constant'];

const digest = (items) => createHash('sha256').update(items.join('\n')).digest('hex').slice(0, 8);

/** None if the run stops: finding sizes where there were none is allowed. */
function argumentsOf(source, { release = 'llvm-2026-07', seed = 7, inputs } = {}) {
  const session = new Session({ source, release, scaleReading: 'value', functionId: null, seed, inputs });
  const { status, values } = session.report;
  return (status === 'returned' ? values : [])
    .filter(({ isInput }) => isInput)
    .map(({ id }) => session.value(id).tensor);
}

const codesOf = (tensors) => tensors.map(({ shape, codes, scales }) => `${shape} ${codes} ${scales}`);
const shapesOf = (tensors) => tensors.map(({ shape }) => shape.join('x') || '.').join(' ') || '-';
const inFunction = (parameters, body = '') => `func.func @f(${parameters}) {\n${body}\nreturn\n}`;

function drawn(type, kind, seed) {
  const setting = { functionId: 'f', name: '%x', source: { kind, center: 1, spread: 2 }, shape: null, edits: [] };
  return argumentsOf(inFunction(`%x: ${type}, %y: ${type}`), { seed, inputs: { arguments: [setting] } });
}

function* sourceLines() {
  const mx = (element) => `!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:${element}>`;
  const elements = 'f32 f16 f4E2M1FN f8E8M0FNU i1 i4 i8 ui8 i64 index !tosa.mxint8 !quant.uniform<u8:f32,0.5:3>';
  const types = [...elements.split(' '), mx('f4E2M1FN'), mx('!tosa.mxint8')].map(
    (element) => `tensor<300x?x${element}>`,
  );
  for (const kind of ['automatic', ...KINDS, 'every-code']) {
    const first = [...drawn('tensor<4xf32>', kind, 7)[0].codes].map((code) => code.toString(16)).join(' ');
    const all = types.flatMap((type) => codesOf(drawn(type, kind, type.includes('f32') ? 2 ** 32 - 1 : 0)));
    yield `${kind} | ${first} | ${digest(all)}`;
  }
}

/** Uses that no op's sample has: flags, several needs at once, and needs that lie behind other ops. */
const USES = [
  ...['addi', 'subi', 'muli', 'shli'].flatMap((op) =>
    ['nsw', 'nuw'].map((flag) => `arith.${op} %a, %b overflow<${flag}> : T`),
  ),
  ...['divsi', 'divui', 'shrsi', 'shrui'].map((op) => `arith.${op} %a, %b exact : T`),
  'arith.trunci %a overflow<nsw> : T to tensor<?x16xi4>',
  'arith.extui %a nneg : T to tensor<?x16xi32>',
  'arith.shrui %a, %b : T %1 = arith.divui %a, %b : T',
  'arith.sitofp %a : T to tensor<?x16xf32> %1 = arith.divf %0, %0 : tensor<?x16xf32>',
  'tosa.reverse %b {axis = 0 : i32} : (T) -> T %1 = arith.remsi %a, %0 : T',
  'call @g(%a, %b) : (T, T) -> T',
];

function* useLines() {
  const callee = 'func.func @g(%a: T, %b: T) -> T { %0 = arith.shli %b, %a : T return %0 : T }';
  for (const use of USES) {
    const tensors = argumentsOf(
      `${inFunction('%a: T, %b: T', `%0 = ${use}`)}\n${callee}`.replace(/\bT\b/g, 'tensor<?x16xi8>'),
    );
    yield `${use} | ${shapesOf(tensors)} | ${digest(codesOf(tensors))}`;
  }
}

const unchanged = (type) => type;
const withoutSizes = (type) => type.replace(/^tensor<(\d+x)+/, (sizes) => sizes.replace(/\d+/g, '?'));
const withoutRank = (type) => type.replace(/^tensor<(\d+x)*/, 'tensor<*x');
/** Long enough for a rare draw, such as a zero, to show. */
const lengthened = (type) => (/^\w+$/.test(type) ? `tensor<900x${type}>` : type.replace(/^tensor<2x/, 'tensor<300x'));

const opened = (operand, result) => (sample) => ({
  ...sample,
  operands: sample.operands.map((given) => (given.type ? given : operand(given))),
  results: sample.results.map(result),
});
const OPENINGS = [withoutSizes, withoutRank].flatMap((open) => [opened(open, unchanged), opened(open, open)]);

const constantsAsArguments = (sample) => ({
  ...sample,
  operands: sample.operands.map((given) => (given.type?.startsWith('tensor') ? given.type : given)),
});

function* opLines() {
  for (const [name, definition] of RELEASES['llvm-2026-11'].ops) {
    if (!definition.sample) continue;
    const run = (change, release, row = []) =>
      argumentsOf(sampleProgram({ ...definition, sample: () => change(definition.sample(row)) }), { release });
    const open = FIRST_RELEASES.flatMap((release) => OPENINGS.map((opening) => run(opening, release)));
    const rows = RELEASES['llvm-2026-11'].support.get(name)?.rows.map(({ types }) => types) ?? [];
    const typed = [[], ...rows].map((row) => run(constantsAsArguments, 'llvm-2026-11', row));
    const all = [...open, ...typed, run(opened(lengthened, lengthened), 'llvm-2026-11')];
    const shapes = new Set(open.filter(({ length }) => length > 0).map(shapesOf));
    if (all.flat().length > 0) yield [name, ...shapes, digest(all.map(codesOf))].join(' | ');
  }
}

function* panelLines() {
  const types = { direction: 'truncf', wide: 'f32', narrow: 'f16', scale: 'f32', rounding: 'to_nearest_even' };
  for (const kind of KINDS) {
    const distribution = { kind, center: 1, spread: 2 };
    const comparison = new Comparison({ distribution, seed: 7, shape: [8, 32] });
    const blocks = Array.from({ length: 16 }, (_, block) => comparison.view('nvfp4-stochastic', {}, block).block);
    const compared = blocks.flatMap(({ elements }) => elements.map(({ original, code }) => `${original} ${code}`));
    const { examples } = measureScaling({ types, input: distribution, from: 0, to: 0, typedScale: 3 });
    yield `${kind} | Compare ${digest(compared)} | Scaling ${examples[0].readings.value.factor.toFixed(12)}`;
  }
}

test('what a seed generates, and the sizes chosen for ? and *, never change', async () => {
  const lines = [...sourceLines(), ...panelLines(), ...useLines(), ...[...opLines()].sort()];
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('seeded.snap');
});
