import {
  findAttribute,
  isStatic,
  operandType,
  parentOp,
  resultType,
  sameType,
  stringAttribute,
  walk,
} from '../../../ir';
import type { Operation, Type } from '../../../ir';
import { parseSymbolName, printSymbol, runnableElements, stringKind, typeOfConstant } from '../../../opdef';
import type { AttributeSpec, Check, Evaluation, OpParser, OpPrinter, Sample, Source } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { anyTensor, defineTosaOp, keyOfOperandsAndResults, resultShape, storageElementOf } from '../shared';
import { VARIABLE_NAME, findVariable, hasType, initialValueOf, variableType } from './declared-variable';
import { typesMatch } from './matching';

const NAME: AttributeSpec = { name: 'name', kind: stringKind };

function parseName(parser: OpParser): void {
  parser.setAttribute(NAME.name, { kind: 'string', value: parseSymbolName(parser, 'use') });
  parser.attributeDictionary();
}

function printName(printer: OpPrinter, op: Operation): void {
  printer.write(` ${printSymbol(printer, stringAttribute(op, NAME.name))}`);
  printer.attributeDictionary([NAME.name]);
}

function fitsVariable(valueName: string, typeOf: (op: Operation) => Type): Check {
  return (op) => {
    const variable = findVariable(op);
    if (!variable) {
      const name = stringAttribute(op, NAME.name);
      return {
        message: `'${name}' has not been declared by '${VARIABLE_NAME}'`,
        help: `Outside any function, write: ${VARIABLE_NAME} @${name} : ${typeOf(op).text}`,
      };
    }
    if (!hasType(variable)) return undefined;
    const declared = variableType(variable);
    const message = typesMatch([`'${valueName}'`, typeOf(op)], ['the input tensor', declared]);
    return typeof message === 'string' ? { message, help: `The variable is declared as ${declared.text}.` } : message;
  };
}

function sampleAccess(element: string): Pick<Sample, 'attributes' | 'preamble'> {
  const zero = element.startsWith('i') ? '0' : '0.0';
  return { attributes: 'name = "state"', preamble: `${VARIABLE_NAME} @state = dense<${zero}> : tensor<4x${element}>` };
}

/** A variable that has never been written is undefined; ours holds zeros. */
function firstValue({ op, numerics, result }: Evaluation): Tensor {
  const [variable, name] = [findVariable(op), stringAttribute(op, NAME.name)];
  if (!variable || !hasType(variable)) throw new EvaluationError(`the declaration of @${name} has errors`);
  const initial = initialValueOf(variable);
  const { element, shape: declaredShape } = variableType(variable);
  if (initial) {
    // The generic form can give an initial value of any type, and upstream does not check it.
    const given = typeOfConstant(initial);
    if (!given || !sameType(storageElementOf(given), storageElementOf(element))) {
      throw new EvaluationError(`the initial value of @${name} does not hold ${element.text}`);
    }
    return numerics.constant(runnableElements(initial), element);
  }
  const shape = [declaredShape, resultShape(op)].find(isStatic);
  const reason = `@${name} is read before it has a value`;
  if (!shape) throw new EvaluationError(reason);
  return numerics.fillReals(result(shape), () => {
    numerics.markUndefined(reason);
    return 0;
  });
}

/** The writes to the same variable. Those of other functions have no values in this run, and so never match. */
function writtenValues(read: Operation): Source[] {
  let root = read;
  for (let parent = parentOp(root); parent; parent = parentOp(root)) root = parent;
  const sources: Source[] = [];
  walk(root, (op) => {
    if (
      op.name === variableWrite.name &&
      findAttribute(op, NAME.name, 'string')?.value === stringAttribute(read, NAME.name)
    )
      sources.push({ from: op.operands[0], sentence: 'This is what was last written to the variable.' });
  });
  return [
    ...sources,
    { sentence: "It is the variable's initial value, or was written by another function or an earlier turn." },
  ];
}

export const variableRead = defineTosaOp({
  name: 'variable_read',
  summary: 'The value that a variable holds now: the last one written, or else its initial value.',
  attributes: [NAME],
  results: [{ name: 'output1', type: anyTensor }],
  syntax: {
    kind: 'hooks',
    parse: (parser) => {
      parseName(parser);
      parser.expect(':');
      parser.addResults([parser.type()]);
    },
    print: (printer, op) => {
      printName(printer, op);
      printer.write(` : ${resultType(op).text}`);
    },
  },
  checks: [fitsVariable('output1', resultType)],
  target: { typeKey: keyOfOperandsAndResults() },
  evaluate: (evaluation) => [
    evaluation.variables.get(stringAttribute(evaluation.op, NAME.name)) ?? firstValue(evaluation),
  ],
  variableAccess: 'read',
  sources: writtenValues,
  sample: ([element = 'f32']) => ({ ...sampleAccess(element), operands: [], results: [`tensor<4x${element}>`] }),
});

export const variableWrite = defineTosaOp({
  name: 'variable_write',
  summary: 'Replaces the value that a variable holds.',
  operands: [{ name: 'input1', type: anyTensor }],
  attributes: [NAME],
  syntax: {
    kind: 'hooks',
    parse: (parser) => {
      parseName(parser);
      parser.expect(',');
      const input = parser.valueName();
      parser.expect(':');
      parser.addOperands([input], [parser.type()]);
    },
    print: (printer, op) => {
      printName(printer, op);
      printer.write(`, ${printer.nameOf(op.operands[0]!)} : ${operandType(op, 0).text}`);
    },
  },
  checks: [fitsVariable('input1', (op) => operandType(op, 0))],
  target: { typeKey: keyOfOperandsAndResults(0) },
  evaluate: ({ op, operand, variables }) => {
    variables.set(stringAttribute(op, NAME.name), operand(0));
    return [];
  },
  variableAccess: 'write',
  sample: ([element = 'f32']) => ({ ...sampleAccess(element), operands: [`tensor<4x${element}>`], results: [] }),
});
