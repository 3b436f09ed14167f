// For tests: a function around one op, in the generic form that every release reads.

/** A constant, or else a function argument given by its sizes and element type, such as `2x3xf32`. */
type Operand = string | { readonly op: string; readonly type: string; readonly values: string };

export const STRICT = '-tosa-validate=strict-op-spec-alignment';
export const BLOCKS_OF_32 = 'block_size = #tosa.block_size<BLOCK_SIZE_32>';
export const MXFP4 = '!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>';

const typeOf = (text: string): string => (text.startsWith('!tosa.shape') ? text : `tensor<${text}>`);

export function tensor(type: string, literal: string): Operand {
  return { op: 'const', type: typeOf(type), values: `dense<${literal}> : ${typeOf(type)}` };
}

export function shape(...sizes: (number | bigint)[]): Operand {
  const literal = sizes.length > 0 ? `[${sizes.join(', ')}]` : '';
  return {
    op: 'const_shape',
    type: `!tosa.shape<${sizes.length}>`,
    values: `dense<${literal}> : tensor<${sizes.length}xindex>`,
  };
}

/** An MXFP4 constant whose elements all hold one value, under these scales. */
export function blocks(sizes: string, scales: string, value: string): Operand {
  const scaled = `tensor<${sizes}x${MXFP4.slice(0, -1)}, {${scales}}>>`;
  return { op: 'const', type: `tensor<${sizes}x${MXFP4}>`, values: `dense<${scaled} : ${value} : f4E2M1FN>` };
}

export function program(name: string, operands: readonly Operand[], attributes: string, ...results: string[]): string {
  const types = operands.map((operand) => (typeof operand === 'string' ? typeOf(operand) : operand.type));
  const parameters = operands.flatMap((operand, i) => (typeof operand === 'string' ? [`%in${i}: ${types[i]}`] : []));
  const constants = operands.flatMap((operand, i) =>
    typeof operand === 'string'
      ? []
      : [`%in${i} = "tosa.${operand.op}"() <{values = ${operand.values}}> : () -> ${operand.type}`],
  );
  const [inputs, outputs] = [operands.map((_, i) => `%in${i}`).join(', '), results.map((_, i) => `%${i}`).join(', ')];
  const resultTypes = results.map(typeOf).join(', ');
  const op = `"tosa.${name}"(${inputs}) ${attributes && `<{${attributes}}>`} : (${types.join(', ')}) -> (${resultTypes})`;
  const ending = results.length > 0 ? [`${outputs} = ${op}`, `return ${outputs} : ${resultTypes}`] : [op, 'return'];
  return [`func.func @main(${parameters.join(', ')}) -> (${resultTypes}) {`, ...constants, ...ending, '}'].join('\n');
}
