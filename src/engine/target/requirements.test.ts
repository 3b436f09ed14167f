import { describe, expect, it } from 'vitest';
import { compile } from '../compile';
import { printTypes, walk } from '../ir';
import { RELEASE_IDS, sampleProgram } from '../opdef';
import { RELEASES } from '../releases';
import { STRICT_VALIDATION, requirementsOf, smallestTarget, supportRows, validateModule } from '.';

const july = RELEASES['llvm-2026-07'];

function moduleOf(source, release = july) {
  const [{ module, diagnostics }] = compile(source, release, { split: false });
  if (diagnostics.length > 0) throw new Error(`${diagnostics[0].message}\n${source}`);
  return module;
}

/** A function of unary ops, each given as its name and its operand's type, and its result's if that differs. */
function program(...ops) {
  const parameters = ops.map(([, from], i) => `%in${i}: tensor<${from}>`);
  const body = ops.map(
    ([op, from, to = from], i) => `%${i} = "tosa.${op}"(%in${i}) : (tensor<${from}>) -> tensor<${to}>`,
  );
  return moduleOf(`func.func @f(${parameters.join(', ')}) {\n${body.join('\n')}\nreturn\n}`);
}

const causesByNeed = (module) =>
  Object.fromEntries(requirementsOf(module, july).map(({ summary, causes }) => [summary, causes.map(({ op }) => op)]));

describe('requirements', () => {
  it('are all given at once, with the ops that cause each', () => {
    const module = program(['tanh', '2xbf16'], ['cast', '2xbf16', '2xf8E5M2'], ['abs', '2xi64']);
    expect(causesByNeed(module)).toEqual({
      'version 1.1.draft': ['tosa.abs'],
      'profile pro_fp': ['tosa.tanh', 'tosa.cast'],
      'profile pro_fp or profile pro_int': ['tosa.abs'],
      'extension bf16': ['tosa.tanh', 'tosa.cast'],
      'extension fp8e5m2': ['tosa.cast'],
      'extension int64': ['tosa.abs'],
    });
    expect(smallestTarget(module, july)).toEqual({
      version: '1.1.draft',
      level: '8k',
      profiles: ['pro_fp'],
      extensions: ['bf16', 'fp8e5m2', 'int64'],
    });
  });

  it('offer the draft or no level for a dynamic size', () => {
    const module = program(['abs', '?xf32']);
    expect(causesByNeed(module)).toHaveProperty(['level none or version 1.1.draft'], ['tosa.abs']);
    expect(smallestTarget(module, july)).toMatchObject({ version: '1.1.draft', level: '8k' });
  });

  it('do not add the draft when the level must go anyway', () => {
    const module = program(['abs', '?xf32'], ['abs', '1x1x1x1x1x1x1xf32']);
    expect(smallestTarget(module, july)).toMatchObject({ version: '1.0', level: 'none' });
  });

  it('include what operands that are not constant need', () => {
    const module = moduleOf(`func.func @f(%x: tensor<1xi8>) {
      %0 = tosa.negate %x, %x, %x : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
      return
    }`);
    expect(smallestTarget(module, july)).toMatchObject({ profiles: ['pro_int'], extensions: ['dynamic'] });
  });

  it('put first what no target can meet', () => {
    const module = program(['abs', '2xf32'], ['abs', '2xf64'], ['tanh', '2xf8E5M2']);
    const [first] = requirementsOf(module, july);
    expect(first.alternatives).toEqual([]);
    expect(first.causes.map(({ op }) => op)).toEqual(['tosa.abs', 'tosa.tanh']);
    expect(smallestTarget(module, july)).toBeUndefined();
  });
});

/** Every target that has one thing less. */
function smallerThan(target) {
  const without = (list) =>
    target[list].map((name) => ({ ...target, [list]: target[list].filter((other) => other !== name) }));
  return [
    ...without('profiles'),
    ...without('extensions'),
    ...(target.version === '1.0' ? [] : [{ ...target, version: '1.0' }]),
    ...(target.level === '8k' ? [] : [{ ...target, level: '8k' }]),
  ];
}

function faultOfRow({ op, types, target }, release) {
  const definition = release.ops.get(op);
  const module = moduleOf(sampleProgram(definition, types), release);
  const keys = [];
  walk(module, (found) => found.name === op && keys.push(definition.target?.typeKey?.(found, release.rules) ?? []));
  if (types.length > 0 && printTypes(keys.at(-1)) !== types.join(', ')) return 'has a sample of other types';
  const errorsOn = (candidate) => validateModule(module, release, candidate, STRICT_VALIDATION);
  const smallest = smallestTarget(module, release);
  if (!target) return smallest && 'is refused by the table but has a target';
  if (!smallest) return requirementsOf(module, release)[0].causes[0].reason;
  if (errorsOn(smallest).length > 0) return errorsOn(smallest)[0].message;
  if (types.length > 0 && JSON.stringify(smallest) !== JSON.stringify(target))
    return `needs ${JSON.stringify(smallest)}`;
  return smallerThan(smallest).some((smaller) => errorsOn(smaller).length === 0)
    ? 'passes a smaller target'
    : undefined;
}

describe.each(RELEASE_IDS)('the support rows of %s', (id) => {
  const release = RELEASES[id];

  it('name only ops that the release has', () => {
    expect([...release.support.keys()].filter((op) => !release.ops.has(op))).toEqual([]);
  });

  it('each have a sample that verifies and passes its smallest target, and no smaller one', () => {
    const faults = supportRows(release).flatMap((row) => {
      const label = `${row.op} (${row.types.join(', ')})`;
      try {
        const fault = faultOfRow(row, release);
        return fault ? [`${label}: ${fault}`] : [];
      } catch (error) {
        return [`${label}: ${error.message.split('\n')[0]}`];
      }
    });
    expect(faults).toEqual([]);
  }, 60_000);
});

it('says in words what a row needs', () => {
  const summaryOf = (op, types) => supportRows(july).find((row) => row.op === op && row.types.join() === types).summary;
  expect(summaryOf('tosa.tanh', 'bf16,bf16')).toBe('extension bf16; profile pro_fp');
  expect(summaryOf('tosa.gather', 'i8,i32,i8')).toBe('profile pro_fp and version 1.1.draft, or profile pro_int');
});
