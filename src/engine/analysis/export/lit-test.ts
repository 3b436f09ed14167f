// A run as a file that lit and FileCheck can replay with nothing else at hand.
import { INDEX_ORDER, parseSums, printSums } from '../../formats';
import { bodyOf, concreteType, functionName, isOpen } from '../../interpreter';
import {
  MODULE,
  childOps,
  createOp,
  functionType,
  parentOp,
  referencedSymbols,
  signatureOf,
  symbolNameOf,
  walk,
} from '../../ir';
import type { Operation, Value } from '../../ir';
import { Session, formatsIn, runSettingsOf, standInsAmong } from '../../run';
import type { Computed } from '../../run';
import { printModule } from '../../syntax';
import { hexReader, textReader, undefinedReason } from '../../tensor';
import { constantOp } from './constant-text';

/** A function and all that it may call, after the variables of its module. */
function symbolsFor(func: Operation): Operation[] {
  const reached = new Set([func]);
  for (const caller of reached)
    walk(caller, (op) =>
      referencedSymbols(op)
        .filter(signatureOf)
        .forEach((callee) => reached.add(callee)),
    );
  const variables = childOps(parentOp(func)!).filter(({ name, damaged }) => name === 'tosa.variable' && !damaged);
  return [...variables, ...reached];
}

/** The ops that make an input of this run. The last gives it. */
function inputOps(session: Session, input: Value): Operation[] {
  const [id, name] = [session.idOf(input)!, `%in${input.position}`];
  if (!isOpen(input)) return [constantOp(session, id, name)];
  // A constant has no dynamic sizes, and a call wants the very type of the argument.
  const sized = constantOp(session, id, `%sized${input.position}`);
  return [sized, createOp('tensor.cast', { operands: sized.results, results: [{ name, type: input.type }] })];
}

/** A function without arguments, which calls the user's on the inputs of this run. */
function createDriver(session: Session, name: string): Operation {
  const { func } = session.entry!;
  const inputs = bodyOf(func)!.arguments.map((input) => inputOps(session, input));
  const types = signatureOf(func)!.results;
  const call = createOp('func.call', {
    operands: inputs.flatMap((ops) => ops.at(-1)!.results),
    attributes: { callee: { kind: 'symbol', path: [functionName(func)] } },
    results: types.map((type, i) => ({ name: `%out${i}`, type })),
  });
  return createOp('func.func', {
    attributes: {
      sym_name: { kind: 'string', value: name },
      function_type: { kind: 'type', type: functionType([], types) },
    },
    body: [...inputs.flat(), call, createOp('func.return', { operands: call.results })],
  });
}

/** lit and FileCheck obey these wherever they stand, even in a name or a string. */
const DIRECTIVE = /(RUN|DEFINE|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|CHECK[\w{}, -]{0,40}):/g;
const STRING_OR_DIRECTIVE = new RegExp(`"[^"\\n]*"|${DIRECTIVE.source}`, 'g');

function disarm(program: string): string {
  return program.replace(STRING_OR_DIRECTIVE, (found) =>
    found.replace(DIRECTIVE, found.startsWith('"') ? '$1\\3A' : '$1 :'),
  );
}

const ITEMS_PER_LINE = 8;

function patternsFor({ value, tensor }: Computed): string[] {
  const type = concreteType(value.type, tensor.shape).text;
  const list = (key: string, read: (index: number) => string): string[] => {
    const quoted = Array.from({ length: tensor.codes.length }, (_, index) =>
      undefinedReason(tensor, index) === undefined ? `"${read(index)}"` : '"{{[^"]*}}"',
    );
    const count = Math.max(1, Math.ceil(quoted.length / ITEMS_PER_LINE));
    return Array.from({ length: count }, (_, line) => {
      const row = quoted.slice(line * ITEMS_PER_LINE, (line + 1) * ITEMS_PER_LINE).join();
      return `${line === 0 ? `"${key}":[` : ''}${row}${line === count - 1 ? ']' : ','}`;
    });
  };
  const typePattern = JSON.stringify(type).replace(/[{[]/g, '{{.}}').replace(DIRECTIVE, '$1{{.}}');
  return [`"type":${typePattern}`, ...list('values', textReader(tensor)), ...list('bits', hexReader(tensor))];
}

/** Runs the text that was written, so that no test is handed out that would fail. */
function replay(session: Session, source: string, functionId: string): readonly Computed[] {
  const { report, results } = new Session({ ...runSettingsOf(session.request), source, functionId });
  if (report.status !== 'returned' || report.functionId !== functionId)
    throw new Error(`with constants for arguments it does not run: ${report.failure?.message ?? 'it has errors'}`);
  session.results.forEach(({ id, tensor }, position) => {
    const [read, readReplayed] = [hexReader(tensor), hexReader(results[position]!.tensor)];
    if (tensor.codes.some((_: unknown, index: number) => readReplayed(index) !== read(index)))
      throw new Error(`with constants for arguments, ${id} comes out differently`);
  });
  return results;
}

const MOST_CONSTANT_BYTES = 2 ** 24;

export function writeLitTest(session: Session): string {
  const { entry, release, request, report } = session;
  if (!entry || report.status !== 'returned') throw new Error('the run did not reach its end');
  if (report.holes.length > 0)
    throw new Error(`the run went without ${report.holes[0]}, so it would be no test of this program`);
  if (formatsIn(request.plan).length > 0)
    throw new Error('the text does not hold the plan; export the program with the plan written in, and open that');
  if (session.results.length === 0) throw new Error('the function returns nothing to check');
  const standIns = standInsAmong(report.constants);
  const writtenBytes = report.constants.reduce(
    (sum, { bytes, origin }) => sum + (origin === 'stand-in' ? 0 : bytes),
    0,
  );
  if (writtenBytes > MOST_CONSTANT_BYTES) {
    throw new Error(`the constants are past the limit of ${MOST_CONSTANT_BYTES / 2 ** 20} MB for a test`);
  }
  const symbols = symbolsFor(entry.func);
  const taken = new Set(symbols.map(symbolNameOf));
  let name = 'test';
  while (taken.has(name)) name += '_';
  // Copies, so that the run's own ops stay in their module.
  const body = [createDriver(session, name), ...symbols.map((symbol) => ({ ...symbol }))];
  const module = createOp(MODULE, { attributes: Object.fromEntries(parentOp(entry.func)!.attributes), body });
  const program = disarm(printModule(module, { ...release, keepNames: true }));
  const seed = standIns.length > 0 ? ` --seed ${request.seed}` : '';
  const model = printSums(parseSums(request.sums));
  const sums = model === INDEX_ORDER ? '' : ` --sums ${model}`;
  const flags = `--release ${release.id} --scale-reading ${request.scaleReading}${sums}${seed} --function ${name} --json`;
  const patterns = replay(session, program, name).flatMap(patternsFor);
  return [
    `// RUN: narrowcast run %s ${flags} | FileCheck %s\n`,
    program,
    `// CHECK: "function":"${name}"`,
    ...patterns.map((pattern) => `// CHECK-SAME: ${pattern}`),
    '',
  ].join('\n');
}
