// For tests: programs of one op.

/**
 * A function that returns the results of one op. Types are written without `tensor<>`. An operand is an argument's
 * type, such as `2xi8`, or a constant, such as `[1, 2] : 2xi8`.
 */
export function oneOp(
  name: string,
  operands: readonly string[],
  result: string | readonly string[],
  attributes = '',
): string {
  const inputs = operands.map((operand, i) => {
    const [type, literal] = operand.split(' : ').reverse();
    return { name: `%x${i}`, type: `tensor<${type}>`, literal };
  });
  const parameters = inputs
    .filter(({ literal }) => literal === undefined)
    .map((input) => `${input.name}: ${input.type}`);
  const constants = inputs.flatMap(({ name: value, type, literal }) =>
    literal === undefined ? [] : [`${value} = "tosa.const"() <{values = dense<${literal}> : ${type}}> : () -> ${type}`],
  );
  const results = [result].flat().map((type) => `tensor<${type}>`);
  const [outputs, outputTypes] = [results.map((_, i) => `%y${i}`).join(', '), results.join(', ')];
  const [names, types] = [inputs.map((input) => input.name).join(', '), inputs.map(({ type }) => type).join(', ')];
  return [
    `func.func @main(${parameters.join(', ')}) -> (${outputTypes}) {`,
    ...constants,
    `${outputs} = "tosa.${name}"(${names}) {${attributes}} : (${types}) -> (${outputTypes})`,
    `return ${outputs} : ${outputTypes}`,
    '}',
  ].join('\n');
}

export const blockScaled = (value: string, scales = ''): string =>
  `!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:${value}${scales && `, {${scales}}`}>`;

export const IGNORE_NAN = 'nan_mode = #tosa.nan_mode<IGNORE>';
export const F32_NAN = '0x7FC00000';
export const F32_INFINITY = '0x7F800000';

/** The flags that validate strictly against the 1.0 specification with both profiles and these extensions. */
export const validating = (extensions = ''): string[] => [
  `-tosa-attach-target=profiles=pro_int,pro_fp${extensions && ` extensions=${extensions}`}`,
  '-tosa-validate=strict-op-spec-alignment',
];
