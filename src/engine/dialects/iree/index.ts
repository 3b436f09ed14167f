// The scaffolding of IREE's tests: constants and barriers that hide values from its compiler, and expectations.
import { elementOf, sameType } from '../../ir';
import { anyType, defineRunOp, runnableElements, typeOfConstant } from '../../opdef';
import type { OpDefinition } from '../../opdef';
import { EXPECTATION_OPS, constantKind } from './expectations';
import { FLOW_OPS } from './flow';

const opaqueConstant = (name: string, summary: string): OpDefinition =>
  defineRunOp({
    name,
    summary,
    downstream: true,
    attributes: [{ name: 'value', kind: constantKind }],
    results: [{ name: 'result', type: anyType }],
    format: 'attr-dict @value',
    directives: {
      value: {
        spells: ['value'],
        parse(parser, form) {
          const value = parser.attribute();
          parser.setAttribute('value', value);
          const written = typeOfConstant(value) ?? parser.fail('needs a number or dense<...>');
          form.types.set('result', [parser.accept('->') ? parser.type() : written]);
        },
        print(printer, { attributes, results: [result] }) {
          const value = attributes.get('value')!;
          const isPlain = sameType(typeOfConstant(value)!, result!.type);
          printer.write(` ${printer.attribute(value)}${isPlain ? '' : ` -> ${result!.type.text}`}`);
        },
      },
    },
    checks: [
      ({ attributes, results: [result] }) =>
        sameType(elementOf(typeOfConstant(attributes.get('value')!)!), elementOf(result!.type))
          ? undefined
          : 'needs the element type of its value for its result',
    ],
    evaluate: ({ op, numerics }) => [numerics.constant(runnableElements(op.attributes.get('value')!))],
    sample: () => ({ operands: [], attributes: 'value = dense<1.5> : tensor<2xf32>', results: ['tensor<2xf32>'] }),
  });

const barrier = defineRunOp({
  name: 'util.optimization_barrier',
  summary: "Gives its operands back unchanged. IREE's compiler does not look through it.",
  downstream: true,
  operands: [{ name: 'operands', type: anyType, variadic: true }],
  results: [{ name: 'results', type: anyType, variadic: true }],
  format: 'attr-dict {$operands : type($operands)}',
  implied: { results: 'operands' },
  evaluate: ({ operands }) => [...operands],
  sources: (op, { position }) => [{ from: op.operands[position], sentence: 'The barrier hands it on unchanged.' }],
  sample: () => ({ operands: ['tensor<2xf32>'], results: ['tensor<2xf32>'] }),
});

export const IREE_OPS: readonly OpDefinition[] = [
  opaqueConstant('util.unfoldable_constant', "A constant that IREE's compiler does not fold."),
  opaqueConstant('flow.tensor.constant', "A constant tensor of IREE's flow dialect."),
  opaqueConstant('flow.tensor.dynamic_constant', "A constant tensor whose sizes are hidden from IREE's compiler."),
  barrier,
  ...FLOW_OPS,
  ...EXPECTATION_OPS,
];
