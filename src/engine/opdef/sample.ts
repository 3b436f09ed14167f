import { findFloatFormat } from '../formats';
import type { OpDefinition } from './definition';
import { specAt } from './operand-groups';

/** A type, for a value that can be a function argument; or a constant. */
export type SampleOperand = string | { readonly type: string; readonly constant: number | readonly number[] };

/** A small valid use of an op. Completion, the support matrix, the mutation script and the tests all start from it. */
export interface Sample {
  readonly operands: readonly SampleOperand[];
  /** In full form, without braces: `axis = 0 : i32, nan_mode = #tosa.nan_mode<IGNORE>`. */
  readonly attributes?: string;
  readonly results: readonly string[];
  /** In generic form, with the parentheses. */
  readonly regions?: string;
  /** What must stand in the module beside the function, such as a variable. */
  readonly preamble?: string;
  /** The op itself stands in the module, outside any function. */
  readonly inModule?: true;
}

export function constantOp({ type, constant }: Exclude<SampleOperand, string>): string {
  const shapeRank = /^!tosa\.shape<(\d+)>$/.exec(type)?.[1];
  const isFloat = findFloatFormat(/(?:^|<|x)([a-z]\w*)>?$/i.exec(type.replace(/\d+x/g, ''))?.[1] ?? '') !== undefined;
  const literal = (value: number): string => (isFloat && Number.isInteger(value) ? `${value}.0` : String(value));
  const data =
    typeof constant === 'number'
      ? literal(constant)
      : constant.length > 0
        ? `[${constant.map(literal).join(', ')}]`
        : '';
  if (!/^(?:tensor|vector|!)/.test(type)) return `"arith.constant"() <{value = ${data} : ${type}}> : () -> ${type}`;
  if (type.startsWith('vector')) return `"arith.constant"() <{value = dense<${data}> : ${type}}> : () -> ${type}`;
  const [name, dataType] = shapeRank === undefined ? ['const', type] : ['const_shape', `tensor<${shapeRank}xindex>`];
  return `"tosa.${name}"() <{values = dense<${data}> : ${dataType}}> : () -> ${type}`;
}

/** A whole program, in generic form, around an op's sample. `types` is a row of the op's type key. */
export function sampleProgram(definition: OpDefinition, types: readonly string[] = []): string | undefined {
  if (!definition.sample) return undefined;
  const { operands, attributes, results, regions, preamble, inModule } = definition.sample(types);
  const isSegmented = definition.operands.filter(({ variadic }) => variadic).length > 1;
  const names = operands.map((_, i) => {
    const spec = specAt(definition.operands, operands.length, i);
    return spec && !spec.variadic && (!isSegmented || i === 0) ? `%${spec.name}` : `%input${i}`;
  });
  const operandTypes = operands.map((operand) => (typeof operand === 'string' ? operand : operand.type));
  const parameters = operands.flatMap((operand, i) => (typeof operand === 'string' ? [`${names[i]}: ${operand}`] : []));
  const constants = operands.flatMap((operand, i) =>
    typeof operand === 'string' ? [] : [`${names[i]} = ${constantOp(operand)}`],
  );
  const resultNames = results.map((_, i) => `%${i}`);
  // TOSA functions may not return shapes.
  const returned = results.flatMap((type, i) => (type.startsWith('!tosa.shape') ? [] : [{ name: `%${i}`, type }]));
  const returnedTypes = returned.map(({ type }) => type).join(', ');
  const op = [
    results.length > 0 ? `${resultNames.join(', ')} =` : '',
    `"${definition.name}"(${names.join(', ')})`,
    attributes ? `<{${attributes}}>` : '',
    regions ?? '',
    `: (${operandTypes.join(', ')}) -> (${results.join(', ')})`,
  ];
  if (inModule) return `${op.filter(Boolean).join(' ')}\n`;
  const finish =
    returned.length > 0 ? `return ${returned.map(({ name }) => name).join(', ')} : ${returnedTypes}` : 'return';
  const body = [...constants, op.filter(Boolean).join(' '), finish].map((line) => `  ${line}\n`).join('');
  return `${preamble ? `${preamble}\n` : ''}func.func @main(${parameters.join(', ')}) -> (${returnedTypes}) {\n${body}}\n`;
}
