// A run as a file that lit and FileCheck can replay with nothing else at hand.
import { bodyOf, concreteType, findCallee, functionName } from '../../interpreter';
import { childOps, parentOp, printTypes, sameType, typesOf, walk } from '../../ir';
import type { Operation } from '../../ir';
import type { Session } from '../../run';
import { printAttribute, printModule } from '../../syntax';
import { hexReader } from '../../tensor';
import { run } from '../run';
import type { ResultValue } from '../run';
import { looseValue, printConstant, printLooseOp } from './constant-text';

/** The module around a function, without the functions that it never reaches. */
function moduleFor(func: Operation): Operation {
  const reached = new Set([func]);
  for (const caller of reached) {
    walk(caller, (op) => {
      for (const attribute of op.attributes.values()) {
        const callee = attribute.kind === 'symbol' && findCallee(op, attribute.path[0]!);
        if (callee) reached.add(callee);
      }
    });
  }
  const module = parentOp(func)!;
  const variables = childOps(module).filter(({ name, damaged }) => name === 'tosa.variable' && !damaged);
  const block = { ...bodyOf(module)!, operations: [...variables, ...reached] };
  return { ...module, regions: [{ blocks: [block], parent: module }] };
}

/** A function without arguments, which calls the user's on the inputs of this run. */
function printDriver(session: Session, name: string): string[] {
  const { func } = session.entry!;
  const inputs = bodyOf(func)!.arguments;
  const constants = inputs.flatMap((input, i) => {
    const id = session.idOf(input)!;
    const sized = concreteType(input.type, session.value(id).tensor.shape);
    if (sameType(sized, input.type)) return [printConstant(session, id, `%in${i}`)];
    // A constant has no dynamic sizes, and a call wants the very type of the argument.
    const parts = { operands: [looseValue(`%sized${i}`, sized)], results: [looseValue(`%in${i}`, input.type)] };
    return [printConstant(session, id, `%sized${i}`), printLooseOp(session.release, 'tensor.cast', parts)];
  });
  const types = printTypes(typesOf(session.results.map(({ value }) => value)));
  const outputs = session.results.map((_, i) => `%out${i}`).join(', ');
  const callee = printAttribute({ kind: 'symbol', path: [functionName(func)] });
  const operands = inputs.map((_, i) => `%in${i}`).join(', ');
  const call = `${outputs} = call ${callee}(${operands}) : (${printTypes(typesOf(inputs))}) -> (${types})`;
  const body = [...constants, call, `return ${outputs} : ${types}`];
  return [`func.func @${name}() -> (${types}) {`, ...body.map((line) => `  ${line}`), '}'];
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

function patternsFor({ type, values, bits, undefined: open = [] }: ResultValue): string[] {
  const unchecked = new Set(open.map(({ index }) => index));
  const list = (key: string, items: readonly string[]): string[] => {
    const quoted = items.map((item, index) => (unchecked.has(index) ? '"{{[^"]*}}"' : `"${item}"`));
    const count = Math.max(1, Math.ceil(items.length / ITEMS_PER_LINE));
    return Array.from({ length: count }, (_, line) => {
      const row = quoted.slice(line * ITEMS_PER_LINE, (line + 1) * ITEMS_PER_LINE).join();
      return `${line === 0 ? `"${key}":[` : ''}${row}${line === count - 1 ? ']' : ','}`;
    });
  };
  const typePattern = JSON.stringify(type).replace(/[{[]/g, '{{.}}').replace(DIRECTIVE, '$1{{.}}');
  return [`"type":${typePattern}`, ...list('values', values), ...list('bits', bits)];
}

/** Runs the text that was written, so that no test is handed out that would fail. */
function replay(session: Session, program: string, name: string): readonly ResultValue[] {
  const { release, scaleReading } = session.request;
  const { runs, problems } = run(program, { release, scaleReading, functionName: name });
  const [outcome] = runs;
  if (!outcome || 'error' in outcome)
    throw new Error(`with constants for arguments it does not run: ${outcome?.error ?? problems[0]?.message}`);
  session.results.forEach(({ id, tensor }, position) => {
    const read = hexReader(tensor);
    if (outcome.results[position]!.bits.some((bits, index) => bits !== read(index)))
      throw new Error(`with constants for arguments, ${id} comes out differently`);
  });
  return outcome.results;
}

export function writeLitTest(session: Session): string {
  const { entry, release, request, report } = session;
  if (!entry || report.status !== 'returned') throw new Error('the run did not reach its end');
  if (session.results.length === 0) throw new Error('the function returns nothing to check');
  const module = moduleFor(entry.func);
  const taken = new Set(childOps(module).map(functionName));
  let name = 'test';
  while (taken.has(name)) name += '_';
  const [opening, ...rest] = printModule(module, { ...release, keepNames: true }).split('\n');
  const program = disarm([opening, ...printDriver(session, name).map((line) => `  ${line}`), ...rest].join('\n'));
  const flags = `--release ${release.id} --scale-reading ${request.scaleReading} --function ${name} --json`;
  const patterns = replay(session, program, name).flatMap(patternsFor);
  return [
    `// RUN: narrowcast run %s ${flags} | FileCheck %s\n`,
    program,
    `// CHECK: "function":"${name}"`,
    ...patterns.map((pattern) => `// CHECK-SAME: ${pattern}`),
    '',
  ].join('\n');
}
