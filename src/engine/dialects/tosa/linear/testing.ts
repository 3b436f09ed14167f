// For tests: a program around one op.

/** A tensor type without `tensor<>` is an argument; with values, a constant. A list of numbers is a shape. */
type Operand = string | readonly number[] | { readonly type: string; readonly literal: string };

/** `values` are flat, or one for all. A string is written as it is, such as the bits of a NaN. */
export function dense(type: string, ...values: (number | string)[]): Operand {
  const isFloat = /xb?f\d\w*$/.test(type);
  let items = values.map((value) => (isFloat && Number.isInteger(value) ? `${value}.0` : String(value)));
  const sizes = values.length > 1 ? type.split('x').map(Number).filter(Number.isInteger) : [];
  for (const size of sizes.reverse()) {
    const flat = items;
    items = Array.from(
      { length: flat.length / size },
      (_, i) => `[${flat.slice(i * size, (i + 1) * size).join(', ')}]`,
    );
  }
  return { type, literal: items.join() };
}

export const zero = (element: string): Operand => dense(`1x${element}`, 0);

export const sizes = (name: string, ...values: number[]): string => `${name} = array<i64: ${values.join(', ')}>`;

function declare(operand: Operand): { type: string; definition?: string } {
  if (typeof operand === 'string') return { type: `tensor<${operand}>` };
  if ('literal' in operand) {
    const type = `tensor<${operand.type}>`;
    return { type, definition: `"tosa.const"() <{values = dense<${operand.literal}> : ${type}}>` };
  }
  const values = `dense<[${operand.join(', ')}]> : tensor<${operand.length}xindex>`;
  return { type: `!tosa.shape<${operand.length}>`, definition: `"tosa.const_shape"() <{values = ${values}}>` };
}

export function program(
  name: string,
  operands: readonly Operand[],
  attributes: readonly string[],
  ...results: string[]
): string {
  const values = operands.map((operand, i) => ({ name: `%v${i}`, ...declare(operand) }));
  const resultNames = results.map((_, i) => `%r${i}`).join(', ');
  const resultTypes = results.map((type) => `tensor<${type}>`).join(', ');
  const parameters = values.flatMap((value) => (value.definition ? [] : `${value.name}: ${value.type}`));
  const [names, types] = [values.map((value) => value.name), values.map((value) => value.type)];
  return [
    `func.func @main(${parameters.join(', ')}) -> (${resultTypes}) {`,
    ...values.flatMap((value) => (value.definition ? `${value.name} = ${value.definition} : () -> ${value.type}` : [])),
    `${resultNames} = "tosa.${name}"(${names.join(', ')}) {${attributes.join(', ')}} : (${types.join(', ')}) -> (${resultTypes})`,
    `return ${resultNames} : ${resultTypes}`,
    '}',
  ].join('\n');
}

export const STRICT = '-tosa-validate=strict-op-spec-alignment';
