import { findAttribute, parentOp, printTypes, quoted, sameType, signatureOf, symbolNameOf, typesOf } from '../../ir';
import type { Operation } from '../../ir';
import {
  anyType,
  attributeKind,
  constraint,
  defineOp,
  firstFinding,
  printNames,
  stringKind,
  typeKind,
  unitKind,
} from '../../opdef';
import type { AttributeSpec, Check, Finding } from '../../opdef';
import { parseFunction, printFunction } from './function-syntax';
import { VISIBILITY, inSymbolTable, validSymbol, visibilityOf } from './symbols';

export const FUNCTION = 'func.func';

const dictionariesKind = attributeKind(
  'Array of dictionary attributes',
  (given) => given.kind === 'array' && given.items.every(({ kind }) => kind === 'dictionary'),
);

/** What functions and calls may both carry. */
export const CALL_ATTRIBUTES: readonly AttributeSpec[] = [
  { name: 'arg_attrs', kind: dictionariesKind, optional: true },
  { name: 'res_attrs', kind: dictionariesKind, optional: true },
  { name: 'no_inline', kind: unitKind('no_inline'), optional: true },
];

const declarationIsPrivate: Check = (op) =>
  op.regions[0]!.blocks.length === 0 && (visibilityOf(op) ?? 'public') === 'public'
    ? {
        message: 'symbol declaration cannot have public visibility',
        help: 'A function without a body is written func.func private @name(...).',
      }
    : undefined;

function checkSlotAttributes(op: Operation, key: string, noun: string, count: number): Finding {
  const items = findAttribute(op, key, 'array')?.items;
  if (!items) return undefined;
  if (items.length !== count) {
    return `expects ${noun} attribute array to have the same number of elements as the number of function ${noun}s, got ${items.length}, but expected ${count}`;
  }
  const names = items.flatMap((item) => (item.kind === 'dictionary' ? [...item.entries.keys()] : []));
  return names.every((name) => name.includes('.')) ? undefined : `${noun}s may only have dialect attributes`;
}

const slotAttributesFit: Check = (op) => {
  const { inputs, results } = signatureOf(op)!;
  return (
    checkSlotAttributes(op, 'arg_attrs', 'argument', inputs.length) ??
    checkSlotAttributes(op, 'res_attrs', 'result', results.length)
  );
};

const bodyFitsSignature: Check = (op) => {
  const [{ inputs }, entry] = [signatureOf(op)!, op.regions[0]!.blocks[0]];
  if (!entry) return undefined;
  if (entry.arguments.length !== inputs.length) {
    return `entry block must have ${inputs.length} arguments to match function signature`;
  }
  return firstFinding(entry.arguments, ({ type }, i) =>
    sameType(type, inputs[i]!)
      ? undefined
      : `type of entry block argument #${i}(${quoted(type)}) must match the type of the corresponding argument in function signature(${quoted(inputs[i]!)})`,
  );
};

export const functionOp = defineOp({
  name: FUNCTION,
  summary: 'A named function. Its arguments are the inputs of a run, and func.return gives its results.',
  attributes: [
    { name: 'sym_name', kind: stringKind },
    { name: 'function_type', kind: typeKind(constraint('function type', ({ kind }) => kind === 'function')) },
    VISIBILITY,
    ...CALL_ATTRIBUTES,
  ],
  regions: [{ name: 'body' }],
  isolated: true,
  syntax: { kind: 'hooks', parse: parseFunction, print: printFunction, defaultDialect: 'func' },
  checks: [validSymbol, declarationIsPrivate, inSymbolTable, slotAttributesFit, bodyFitsSignature],
});

const returnsWhatIsDeclared: Check = (op) => {
  const parent = parentOp(op);
  if (parent?.name !== FUNCTION) {
    return { message: `expects parent op '${FUNCTION}'`, help: "The regions of TOSA's ops end with tosa.yield." };
  }
  const results = signatureOf(parent)?.results;
  if (!results) return undefined;
  const name = symbolNameOf(parent);
  const help = `@${name} is declared to return (${printTypes(results)}); change its signature or the values returned.`;
  if (results.length !== op.operands.length) {
    return {
      message: `has ${op.operands.length} operands, but enclosing function (@${name}) returns ${results.length}`,
      help,
    };
  }
  return firstFinding(op.operands, ({ type }, i) => {
    if (sameType(type, results[i]!)) return undefined;
    const message = `type of return operand ${i} (${quoted(type)}) doesn't match function result type (${quoted(results[i]!)}) in function @${name}`;
    return { message, bare: true, help };
  });
};

export const returnOp = defineOp({
  name: 'func.return',
  summary: "Ends a function and gives its results, whose types must be those of the function's signature.",
  operands: [{ name: 'operands', type: anyType, variadic: true }],
  terminator: true,
  syntax: {
    kind: 'hooks',
    parse(parser) {
      parser.attributeDictionary();
      const span = parser.here();
      const names = parser.valueNames();
      if (names.length === 0) return;
      parser.expect(':');
      parser.addOperands(names, parser.types(), span);
    },
    print(printer, { operands }) {
      printer.attributeDictionary();
      if (operands.length > 0) printer.write(` ${printNames(printer, operands)} : ${printTypes(typesOf(operands))}`);
    },
  },
  checks: [returnsWhatIsDeclared],
});
