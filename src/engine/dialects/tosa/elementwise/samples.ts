const isBlockScaled = (element: string): boolean => element.startsWith('!tosa.block_scaled');

/** Spells tensors of one small shape that suits all of these element types. */
export function sampleTensors(...elements: string[]): (element: string) => string {
  const shape = elements.some(isBlockScaled) ? '1x32' : '2x3';
  return (element) => `tensor<${shape}x${element}>`;
}
