// For tests: whole programs around one op.

/** A function whose `%a`, `%b` and `%c` are constants such as `1.5 : f32`, and which returns what the op gives. */
export function applied(op: string, constants: readonly string[], ...resultTypes: string[]): string {
  const results = resultTypes.map((_, i) => `%${i}`).join(', ');
  return [
    `func.func @f() -> (${resultTypes.join(', ')}) {`,
    ...constants.map((constant, i) => `%${'abc'[i]} = arith.constant ${constant}`),
    `${results} = arith.${op}`,
    `return ${results} : ${resultTypes.join(', ')}`,
    '}',
  ].join('\n');
}

/** The type of a tensor with as many elements as a list such as `1, 2, 3`. */
export const tensorFor = (list: string, element: string): string => `tensor<${list.split(',').length}x${element}>`;

export const dense = (list: string, element: string): string => `dense<[${list}]> : ${tensorFor(list, element)}`;

/** A program for an op such as `addf downward` on lists of one element type. */
export function onLists(op: string, element: string, ...lists: [string, ...string[]]): string {
  const type = tensorFor(lists[0], element);
  const withOperands = op.replace(/^\w+/, `$& ${lists.length > 1 ? '%a, %b' : '%a'}`);
  return applied(
    `${withOperands} : ${type}`,
    lists.map((list) => dense(list, element)),
    type,
  );
}

/** A function whose `%a`, `%b` and `%c` are arguments of the given types. */
export function using(line: string, ...types: string[]): string {
  return `func.func @f(${types.map((type, i) => `%${'abc'[i]}: ${type}`).join(', ')}) {\n${line}\nreturn\n}`;
}
