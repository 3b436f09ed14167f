// Builds one model twice over: as TOSA in some precision, and as ONNX in f32 with the same seeded weights.
import { BF16, E2M1, E4M3FN, F32, MX_BLOCK_SIZE, SATURATING, createRandom } from '../../src/engine/formats';
import { I32, blockScaledTypeOf, elementCount, floatType, integerType } from '../../src/engine/ir';
import type { Shape, Type } from '../../src/engine/ir';
import { StoredNumerics } from '../../src/engine/tensor';
import type { Tensor } from '../../src/engine/tensor';

const FLOAT = floatType(F32);
const I8 = integerType(8);

/** The type of both operands of each convolution and matrix product. Floats are summed in f32. */
export const PRECISIONS = {
  f32: FLOAT,
  bf16: floatType(BF16),
  fp8: floatType(E4M3FN),
  MXFP4: blockScaledTypeOf(E2M1),
  int8: I8,
} as const;
export type Precision = keyof typeof PRECISIONS;

/** `onnx` names the same value in the ONNX graph, where an image is NCHW. */
export interface Node {
  readonly name: string;
  readonly shape: Shape;
  readonly element: Type;
  readonly onnx: string;
}

export interface OnnxNode {
  readonly op: string;
  readonly inputs: readonly string[];
  readonly output: string;
  readonly attributes: Readonly<Record<string, number | readonly number[]>>;
}

/** Steps of int8 in one unit of an activation, and in one deviation of a weight. */
const INT8_STEPS = 32;

const typeOf = ({ shape, element }: Pick<Node, 'shape' | 'element'>): string =>
  `tensor<${[...shape, element.text].join('x')}>`;
const sizes = (name: string, values: readonly number[]): string => `${name} = array<i64: ${values.join(', ')}>`;
const numerics = new StoredNumerics();

export class Network {
  /** By name, as the TOSA program takes them. */
  readonly weights = new Map<string, Tensor>();
  readonly input: Tensor;
  readonly argument: Node;
  /** The last value that was made is the result. */
  result: Node;
  readonly onnxNodes: OnnxNode[] = [];
  readonly onnxWeights = new Map<string, { shape: Shape; values: Float32Array }>();
  private readonly lines: string[] = [];
  private readonly random = createRandom(0);

  /** An int8 image model keeps its activations in int8; any other model keeps them in f32. */
  constructor(
    private readonly precision: Precision,
    shape: Shape,
  ) {
    const element = precision === 'int8' && shape.length === 4 ? I8 : FLOAT;
    this.input = this.tensorOf(this.draw(shape, element === I8 ? INT8_STEPS : 1), shape, element);
    this.result = this.argument = { name: '%input', shape, element, onnx: 'input' };
  }

  /** The weights are further arguments, or `dense_resource` constants of their names. */
  text(weightsAs: 'arguments' | 'resources'): string {
    const weights = [...this.weights].map(([name, tensor]) => [name, typeOf(tensor)] as const);
    const [parameters, constants] =
      weightsAs === 'arguments'
        ? [weights.map(([name, type]) => `%${name}: ${type}`), []]
        : [
            [],
            weights.map(
              ([name, type]) =>
                `%${name} = "tosa.const"() <{values = dense_resource<${name}> : ${type}}> : () -> ${type}`,
            ),
          ];
    const body = [...constants, ...this.lines, `return ${this.result.name} : ${typeOf(this.result)}`];
    const signature = `(${[`%input: ${typeOf(this.argument)}`, ...parameters].join(', ')}) -> ${typeOf(this.result)}`;
    return `func.func @main${signature} {\n  ${body.join('\n  ')}\n}\n`;
  }

  /** Uniform, with this deviation. */
  private draw(shape: Shape, deviation: number): Float32Array {
    const values = new Float32Array(elementCount(shape));
    for (let i = 0; i < values.length; i++) values[i] = (this.random() - 0.5) * Math.sqrt(12) * deviation;
    return values;
  }

  private tensorOf(values: Float32Array, shape: Shape, element: Type): Tensor {
    const tensor = { element: FLOAT, shape, format: F32, codes: new Uint32Array(values.buffer) };
    return element === FLOAT ? tensor : numerics.convert(tensor, element, SATURATING);
  }

  /** `onnxShape` and `onnxIndex` say how ONNX lays it out, where that differs. */
  private weight(
    shape: Shape,
    element: Type,
    deviation: number,
    onnxShape = shape,
    onnxIndex = (index: number) => index,
  ): Node {
    const name = `w${this.weights.size}`;
    const values = this.draw(shape, element.kind === 'integer' ? INT8_STEPS : deviation);
    this.weights.set(name, this.tensorOf(values, shape, element));
    if (this.precision === 'f32') {
      const reordered = new Float32Array(values.length);
      for (let i = 0; i < values.length; i++) reordered[onnxIndex(i)] = values[i]!;
      this.onnxWeights.set(name, { shape: onnxShape, values: reordered });
    }
    return { name: `%${name}`, shape, element, onnx: name };
  }

  private emit(text: string, shape: Shape, element: Type, onnx = ''): Node {
    const node = { name: `%${this.lines.length}`, shape, element, onnx };
    this.lines.push(`${node.name} = ${text} -> ${typeOf(node)}`);
    return (this.result = node);
  }

  private constant(shape: Shape, element: Type, value: number): Node {
    const literal = element.kind === 'float' ? value.toExponential(8) : value;
    return this.emit(
      `"tosa.const"() <{values = dense<${literal}> : ${typeOf({ shape, element })}}> : ()`,
      shape,
      element,
    );
  }

  private shapeValue(values: Shape): string {
    const [name, type] = [`%${this.lines.length}`, `!tosa.shape<${values.length}>`];
    this.lines.push(
      `${name} = tosa.const_shape {values = dense<[${values.join(', ')}]> : tensor<${values.length}xindex>} : () -> ${type}`,
    );
    return `${name}: ${type}`;
  }

  /** An operand that is a string is `name: type`. The result stands for what the first operand does in ONNX. */
  private tosa(op: string, operands: readonly (Node | string)[], attributes = '', like: Partial<Node> = {}): Node {
    const { shape, element, onnx } = { ...(operands[0] as Node), ...like };
    const pairs = operands.map((operand) =>
      typeof operand === 'string' ? operand.split(': ') : [operand.name, typeOf(operand)],
    );
    const [names, types] = [0, 1].map((part) => pairs.map((pair) => pair[part]).join(', '));
    return this.emit(`"tosa.${op}"(${names}) {${attributes}} : (${types})`, shape, element, onnx);
  }

  /** Gives `node` the ONNX op that computes the same. */
  private onnx(
    node: Node,
    op: string,
    inputs: readonly (Node | string)[],
    attributes: OnnxNode['attributes'] = {},
  ): Node {
    const output = `v${this.onnxNodes.length}`;
    this.onnxNodes.push({
      op,
      inputs: inputs.map((input) => (typeof input === 'string' ? input : input.onnx)),
      output,
      attributes,
    });
    return (this.result = { ...node, onnx: output });
  }

  private onnxScalar(value: number): string {
    const name = `s${this.onnxWeights.size}`;
    this.onnxWeights.set(name, { shape: [], values: Float32Array.of(value) });
    return name;
  }

  private zeroOf({ element }: Pick<Node, 'element'>): Node {
    return this.constant([1], element.kind === 'block-scaled' ? FLOAT : element, 0);
  }

  private splat(like: Node, value: number): Node {
    return this.constant(
      like.shape.map(() => 1),
      FLOAT,
      value,
    );
  }

  private times(a: Node, b: Node): Node {
    return this.tosa('mul', [a, b, this.zeroOf({ element: I8 })]);
  }

  private rescale(x: Node, element: Type, factor: number, channels = 1): Node {
    const shift = 30 - Math.floor(Math.log2(factor));
    const scale = [
      this.constant([channels], I32, Math.round(factor * 2 ** shift)),
      this.constant([channels], I8, shift),
    ];
    const flags = `scale32 = true, per_channel = ${channels > 1}, input_unsigned = false, output_unsigned = false`;
    const attributes = `${flags}, rounding_mode = #tosa.rounding_mode<DOUBLE_ROUND>`;
    return this.tosa('rescale', [x, ...scale, this.zeroOf(x), this.zeroOf({ element })], attributes, { element });
  }

  /** A layer whose sums are not whole blocks long stays in f32. */
  private operandType(length: number): Type {
    return this.precision === 'MXFP4' && length % MX_BLOCK_SIZE !== 0 ? FLOAT : PRECISIONS[this.precision];
  }

  private narrowed(x: Node, element: Type): Node {
    if (x.element === element) return x;
    return this.tosa('cast', [element === I8 ? this.times(x, this.splat(x, INT8_STEPS)) : x], '', { element });
  }

  /** TOSA wants a window's last step to end at the edge, so the far side has less padding, or the input is cut. */
  private window(x: Node, kernel: number, stride: number): { input: Node; pad: number[]; size: number } {
    const [side, before] = [x.shape[1]!, kernel >> 1];
    const size = Math.ceil(side / stride);
    const after = (size - 1) * stride + kernel - side - before;
    const shape = [1, side + after, side + after, x.shape[3]!];
    const input =
      after < 0 ? this.tosa('slice', [x, this.shapeValue([0, 0, 0, 0]), this.shapeValue(shape)], '', { shape }) : x;
    return { input, pad: [before, Math.max(0, after), before, Math.max(0, after)], size };
  }

  /** With no number of filters it is depthwise. Batch norm is taken as folded into its weight and bias. */
  conv(x: Node, kernel: number, stride: number, filters?: number): Node {
    const [channels, taps] = [x.shape[3]!, kernel * kernel];
    const [count, depth] = filters ? [filters, channels] : [channels, 1];
    const [element, terms] = [this.operandType(depth), taps * depth];
    const sum = element === I8 ? I32 : FLOAT;
    const weight = this.weight(
      filters ? [count, kernel, kernel, depth] : [kernel, kernel, count, 1],
      element,
      terms ** -0.5,
      [count, depth, kernel, kernel],
      filters
        ? (i) => i - (i % terms) + (i % depth) * taps + Math.floor((i % terms) / depth)
        : (i) => (i % count) * taps + Math.floor(i / count),
    );
    const bias = this.weight([count], sum, 0.1);
    const { input, pad, size } = this.window(x, kernel, stride);
    const operands = [this.narrowed(input, element), weight, bias, this.zeroOf(weight), this.zeroOf(weight)];
    const attributes = `${sizes('pad', pad)}, ${sizes('stride', [stride, stride])}, ${sizes('dilation', [1, 1])}, acc_type = ${sum.text}`;
    const sums = this.tosa(filters ? 'conv2d' : 'depthwise_conv2d', operands, attributes, {
      shape: [1, size, size, count],
      element: sum,
    });
    const result = element === I8 ? this.rescale(sums, I8, terms ** -0.5 / INT8_STEPS, count) : sums;
    const settings = {
      strides: [stride, stride],
      pads: [pad[0]!, pad[2]!, pad[1]!, pad[3]!],
      group: filters ? 1 : count,
    };
    return this.onnx(result, 'Conv', [x, weight, bias], settings);
  }

  relu(x: Node, most?: number): Node {
    const [min, max] = x.element === I8 ? ['0', '127'] : ['0.0', most ? most.toFixed(1) : '3.40282347E+38'];
    const result = this.tosa(
      'clamp',
      [x],
      `min_val = ${min} : ${x.element.text}, max_val = ${max} : ${x.element.text}`,
    );
    return most
      ? this.onnx(result, 'Clip', [x, this.onnxScalar(0), this.onnxScalar(most)])
      : this.onnx(result, 'Relu', [x]);
  }

  /** In int8 both terms go to a common scale in i32, as TensorFlow Lite's do. */
  add(a: Node, b: Node): Node {
    const widened = (x: Node): Node => (x.element === I8 ? this.rescale(x, I32, 2 ** 19) : x);
    const sum = this.tosa('add', [widened(a), widened(b)]);
    return this.onnx(a.element === I8 ? this.rescale(sum, I8, 2 ** -19) : sum, 'Add', [a, b]);
  }

  maxPool(x: Node, kernel: number, stride: number): Node {
    const { input, pad, size } = this.window(x, kernel, stride);
    const attributes = `${sizes('kernel', [kernel, kernel])}, ${sizes('stride', [stride, stride])}, ${sizes('pad', pad)}`;
    const result = this.tosa('max_pool2d', [input], attributes, { shape: [1, size, size, x.shape[3]!] });
    const settings = {
      kernel_shape: [kernel, kernel],
      strides: [stride, stride],
      pads: [pad[0]!, pad[2]!, pad[1]!, pad[3]!],
    };
    return this.onnx(result, 'MaxPool', [x], settings);
  }

  globalMean(x: Node): Node {
    const window = `${sizes('kernel', x.shape.slice(1, 3))}, ${sizes('stride', [1, 1])}, ${sizes('pad', [0, 0, 0, 0])}`;
    const attributes = `${window}, acc_type = ${x.element === I8 ? 'i32' : 'f32'}`;
    const result = this.tosa('avg_pool2d', [x, this.zeroOf(x), this.zeroOf(x)], attributes, {
      shape: [1, 1, 1, x.shape[3]!],
    });
    return this.onnx(result, 'GlobalAveragePool', [x]);
  }

  private product(a: Node, b: Node): Node {
    const element = this.operandType(a.shape[2]!);
    const operands = [
      this.narrowed(a, element),
      this.narrowed(b, element),
      this.zeroOf({ element }),
      this.zeroOf({ element }),
    ];
    const shape = [a.shape[0]!, a.shape[1]!, b.shape[1]!];
    const sums = this.tosa('matmul_t', operands, '', { shape, element: element === I8 ? I32 : FLOAT });
    if (element !== I8) return sums;
    const reals = this.tosa('cast', [sums], '', { element: FLOAT });
    return this.times(reals, this.splat(reals, (b.element === I8 ? a.shape[2]! ** -0.5 : 1) / INT8_STEPS ** 2));
  }

  /** `a` times the transpose of `b`, times a number. */
  matmul(a: Node, b: Node, factor = 1): Node {
    const product = this.product(a, b);
    const result = this.onnx(product, 'MatMul', [a, this.onnx(b, 'Transpose', [b], { perm: [0, 2, 1] })]);
    return factor === 1
      ? result
      : this.onnx(this.times(result, this.splat(result, factor)), 'Mul', [result, this.onnxScalar(factor)]);
  }

  linear(x: Node, width: number): Node {
    const depth = x.shape[2]!;
    const transposed = (i: number): number => (i % depth) * width + Math.floor(i / depth);
    const weight = this.weight([1, width, depth], this.operandType(depth), depth ** -0.5, [depth, width], transposed);
    const product = this.onnx(this.product(x, weight), 'MatMul', [x, weight]);
    return this.add(product, this.weight([1, 1, width], FLOAT, 0.1, [width]));
  }

  reshape(x: Node, shape: Shape): Node {
    const result = this.tosa('reshape', [x, this.shapeValue(shape)], '', { shape });
    return this.onnx(result, 'Reshape', [x, this.onnx(result, 'Constant', [], { value_ints: shape })]);
  }

  transpose(x: Node, perm: readonly number[]): Node {
    const result = this.tosa('transpose', [x], `perms = array<i32: ${perm.join(', ')}>`, {
      shape: perm.map((axis) => x.shape[axis]!),
    });
    return this.onnx(result, 'Transpose', [x], { perm });
  }

  private reduce(op: string, x: Node): Node {
    return this.tosa(`reduce_${op}`, [x], `axis = ${x.shape.length - 1} : i32`, { shape: x.shape.with(-1, 1) });
  }

  softmax(x: Node): Node {
    const powers = this.tosa('exp', [this.tosa('sub', [x, this.reduce('max', x)])]);
    return this.onnx(this.times(powers, this.tosa('reciprocal', [this.reduce('sum', powers)])), 'Softmax', [x]);
  }

  layerNorm(x: Node): Node {
    const width = x.shape[2]!;
    const mean = (of: Node): Node => this.times(this.reduce('sum', of), this.splat(of, 1 / width));
    const centred = this.tosa('sub', [x, mean(x)]);
    const inverse = this.tosa('rsqrt', [this.tosa('add', [mean(this.times(centred, centred)), this.splat(x, 1e-5)])]);
    const [gain, offset] = [
      this.weight([1, 1, width], FLOAT, 1, [width]),
      this.weight([1, 1, width], FLOAT, 0.1, [width]),
    ];
    const result = this.tosa('add', [this.times(this.times(centred, inverse), gain), offset]);
    return this.onnx(result, 'LayerNormalization', [x, gain, offset]);
  }

  gelu(x: Node): Node {
    const erf = this.tosa('erf', [this.times(x, this.splat(x, Math.SQRT1_2))]);
    const result = this.times(this.times(x, this.splat(x, 0.5)), this.tosa('add', [erf, this.splat(x, 1)]));
    return this.onnx(result, 'Gelu', [x]);
  }
}
