// For tests: a function around one TOSA op, in the generic form that every release reads.

/** A constant, or else a function argument given by its sizes and element type, such as `2x3xf32`. */
type Operand = string | { readonly op: string; readonly type: string; readonly values: string };

export const STRICT = '-tosa-validate=strict-op-spec-alignment';
export const BLOCKS_OF_32 = 'block_size = #tosa.block_size<BLOCK_SIZE_32>';
export const IGNORE_NAN = 'nan_mode = #tosa.nan_mode<IGNORE>';
export const F32_NAN = '0x7FC00000';
export const F32_INFINITY = '0x7F800000';

/** The flags that validate strictly against the 1.0 specification with both profiles and these extensions. */
export const validating = (extensions = ''): string[] => [
  `-tosa-attach-target=profiles=pro_int,pro_fp${extensions && ` extensions=${extensions}`}`,
  STRICT,
];

export const blockScaled = (value: string, scales = ''): string =>
  `!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:${value}${scales && `, {${scales}}`}>`;

export const MXFP4 = blockScaled('f4E2M1FN');

export const sizes = (name: string, ...values: number[]): string => `${name} = array<i64: ${values.join(', ')}>`;

const typeOf = (text: string): string => (text.startsWith('!tosa.shape') ? text : `tensor<${text}>`);

export function tensor(type: string, literal: string): Operand {
  return { op: 'const', type: typeOf(type), values: `dense<${literal}> : ${typeOf(type)}` };
}

/** `values` are flat, or one for all. A string is written as it is, such as the bits of a NaN. */
export function dense(type: string, ...values: (number | string)[]): Operand {
  const isFloat = /xb?f\d\w*$/.test(type);
  let items = values.map((value) => (isFloat && Number.isInteger(value) ? `${value}.0` : String(value)));
  const lengths = values.length > 1 ? type.split('x').map(Number).filter(Number.isInteger) : [];
  for (const length of lengths.reverse()) {
    const flat = items;
    items = Array.from(
      { length: flat.length / length },
      (_, i) => `[${flat.slice(i * length, (i + 1) * length).join(', ')}]`,
    );
  }
  return tensor(type, items.join());
}

export const zero = (element: string): Operand => dense(`1x${element}`, 0);

export function shape(...values: (number | bigint)[]): Operand {
  const literal = values.length > 0 ? `[${values.join(', ')}]` : '';
  return {
    op: 'const_shape',
    type: `!tosa.shape<${values.length}>`,
    values: `dense<${literal}> : tensor<${values.length}xindex>`,
  };
}

/** A block-scaled constant whose elements all hold one value, under these scales. */
export function blocks(dimensions: string, scales: string, value: string, element = 'f4E2M1FN'): Operand {
  const scaled = `tensor<${dimensions}x${blockScaled(element, scales)}>`;
  const type = `tensor<${dimensions}x${blockScaled(element)}>`;
  return { op: 'const', type, values: `dense<${scaled} : ${value} : ${element}>` };
}

/** A list of numbers among the operands is a shape. */
export function program(
  name: string,
  given: readonly (Operand | number[])[],
  attributes: string | readonly string[],
  ...results: string[]
): string {
  const operands = given.map((operand) => (Array.isArray(operand) ? shape(...operand) : operand));
  const types = operands.map((operand) => (typeof operand === 'string' ? typeOf(operand) : operand.type));
  const parameters = operands.flatMap((operand, i) => (typeof operand === 'string' ? [`%in${i}: ${types[i]}`] : []));
  const constants = operands.flatMap((operand, i) =>
    typeof operand === 'string'
      ? []
      : [`%in${i} = "tosa.${operand.op}"() <{values = ${operand.values}}> : () -> ${operand.type}`],
  );
  const [inputs, outputs] = [operands.map((_, i) => `%in${i}`).join(', '), results.map((_, i) => `%${i}`).join(', ')];
  const [dictionary, resultTypes] = [[attributes].flat().join(', '), results.map(typeOf).join(', ')];
  const op = `"tosa.${name}"(${inputs}) {${dictionary}} : (${types.join(', ')}) -> (${resultTypes})`;
  const ending = results.length > 0 ? [`${outputs} = ${op}`, `return ${outputs} : ${resultTypes}`] : [op, 'return'];
  return [`func.func @main(${parameters.join(', ')}) -> (${resultTypes}) {`, ...constants, ...ending, '}'].join('\n');
}

/** `program` in brief: an operand is an argument's type, such as `2xi8`, or a constant, such as `[1, 2] : 2xi8`. */
export function oneOp(
  name: string,
  operands: readonly string[],
  result: string | readonly string[],
  attributes = '',
): string {
  const inputs = operands.map((operand) => {
    const [type = '', literal] = operand.split(' : ').reverse();
    return literal === undefined ? type : tensor(type, literal);
  });
  return program(name, inputs, attributes, ...[result].flat());
}
