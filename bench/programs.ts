// The texts that are measured. Those that mlir-opt also reads are valid in every release.

export const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** One function of TOSA and arith ops, each using the one before, on tensors of 64 different shapes. */
export function opChain(count: number): string {
  const SHAPES = 64;
  const typeAt = (shape: number, element = 'f32'): string => `tensor<${shape + 1}x8x${element}>`;
  const op = (index: number): string => {
    const shape = Math.floor(index / 8) % SHAPES;
    const [wide, narrow, last, input] = [typeAt(shape), typeAt(shape, 'f16'), `%${index - 1}`, `%in${shape}`];
    return [
      `tosa.abs ${input} : (${wide}) -> ${wide}`,
      `tosa.add ${last}, ${input} : (${wide}, ${wide}) -> ${wide}`,
      `arith.mulf ${last}, ${input} : ${wide}`,
      `tosa.cast ${last} : (${wide}) -> ${narrow}`,
      `arith.extf ${last} : ${narrow} to ${wide}`,
      `tosa.sub ${last}, ${input} : (${wide}, ${wide}) -> ${wide}`,
      `tosa.maximum ${last}, ${input} : (${wide}, ${wide}) -> ${wide}`,
      `tosa.reverse ${last} {axis = 1 : i32} : (${wide}) -> ${wide}`,
    ][index % 8]!;
  };
  const inputs = Array.from({ length: SHAPES }, (_, shape) => `%in${shape}: ${typeAt(shape)}`);
  return `func.func @chain(${inputs.join(', ')}) {\n${lines(count, (i) => `  %${i} = ${op(i)}`)}\n  return\n}\n`;
}
