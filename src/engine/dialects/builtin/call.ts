import {
  MODULE,
  childOps,
  findAttribute,
  functionType,
  lookUpSymbol,
  quoted,
  requireAttribute,
  sameType,
  signatureOf,
  typesOf,
} from '../../ir';
import type { Operation } from '../../ir';
import {
  anyType,
  attributeKind,
  defineOp,
  failuresOf,
  firstFinding,
  parseFunctionType,
  printNames,
  printSymbol,
} from '../../opdef';
import type { Finding, OpParser, Printer } from '../../opdef';
import { runnerFunction } from '../runner/functions';
import { CALL_ATTRIBUTES, FUNCTION } from './function';

const CALL = 'func.call';

const calleeOf = (op: Operation): string => requireAttribute(op, 'callee', 'symbol').path[0]!;

/** A function with a body is the program's own, whatever its name. */
function printerOf(call: Operation): Printer | undefined {
  const name = findAttribute(call, 'callee', 'symbol')?.path[0];
  const printer = name === undefined ? undefined : runnerFunction(name, call);
  return printer && !lookUpSymbol(call, name!)?.regions[0]?.blocks[0] ? printer : undefined;
}

function fitsCallee(call: Operation, name: string): Finding {
  const callee = lookUpSymbol(call, name);
  if (callee?.damaged) return undefined;
  const signature = callee?.name === FUNCTION ? signatureOf(callee) : undefined;
  if (!signature) return `'${name}' does not reference a valid function`;
  const { inputs, results } = signature;
  const help = `@${name} has the type ${signature.text}.`;
  if (inputs.length !== call.operands.length) return { message: 'incorrect number of operands for callee', help };
  const mismatch = firstFinding(call.operands, ({ type }, i) =>
    sameType(type, inputs[i]!)
      ? undefined
      : `operand type mismatch: expected operand type ${quoted(inputs[i]!)}, but provided ${quoted(type)} for operand number ${i}`,
  );
  if (mismatch) return mismatch;
  if (results.length !== call.results.length) return { message: 'incorrect number of results for callee', help };
  const position = call.results.findIndex(({ type }, i) => !sameType(type, results[i]!));
  return position < 0 ? undefined : { message: `result type mismatch at index ${position}`, help };
}

/** Upstream checks calls only once everything in the module around them has verified. */
export const callsResolve = (scope: Operation): Finding =>
  firstFinding(childOps(scope), (op) => {
    if (op.name !== CALL) return op.name === MODULE || op.regions.length === 0 ? undefined : callsResolve(op);
    const name = op.damaged ? undefined : findAttribute(op, 'callee', 'symbol')?.path[0];
    const [failure] = name === undefined ? [] : failuresOf(fitsCallee(op, name));
    return failure && { ...failure, message: `'${CALL}' op ${failure.message}`, bare: true, span: op.nameSpan };
  });

function parseCall(parser: OpParser): void {
  const calleeAt = parser.here();
  const callee = parser.attribute();
  if (callee.kind !== 'symbol' || callee.path.length > 1) parser.fail('invalid kind of attribute specified', calleeAt);
  parser.setAttribute('callee', callee);
  parser.expect('(');
  const operandsAt = parser.here();
  const names = parser.valueNames();
  parser.expect(')');
  parser.attributeDictionary();
  parser.expect(':');
  const type = parseFunctionType(parser);
  parser.addResults(type.results);
  parser.addOperands(names, type.inputs, operandsAt);
}

export const callOp = defineOp({
  name: CALL,
  summary: 'Calls a function of the same module by its name.',
  operands: [{ name: 'operands', type: anyType, variadic: true }],
  results: [{ name: 'results', type: anyType, variadic: true }],
  attributes: [
    {
      name: 'callee',
      kind: attributeKind(
        'flat symbol reference attribute',
        (given) => given.kind === 'symbol' && given.path.length === 1,
      ),
    },
    ...CALL_ATTRIBUTES,
  ],
  syntax: {
    kind: 'hooks',
    parse: parseCall,
    print(printer, op) {
      printer.write(` ${printSymbol(printer, calleeOf(op))}(${printNames(printer, op.operands)})`);
      printer.attributeDictionary(['callee']);
      printer.write(` : ${functionType(typesOf(op.operands), typesOf(op.results)).text}`);
    },
  },
  evaluate: (run) => (printerOf(run.op) ? [] : run.call(calleeOf(run.op), run.operands)),
  printer: printerOf,
  callee: (op) => findAttribute(op, 'callee', 'symbol')?.path[0],
  sources: (op) => [
    ...op.operands.map((from) => ({ from, sentence: `@${calleeOf(op)} returned this argument unchanged.` })),
    { sentence: `@${calleeOf(op)} returned it. The values inside a called function are not kept.` },
  ],
  sample: () => ({
    preamble: 'func.func private @same(%x: f32) -> f32 {\n  return %x : f32\n}',
    operands: ['f32'],
    attributes: 'callee = @same',
    results: ['f32'],
  }),
});
