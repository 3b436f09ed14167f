import {
  E8M0,
  F64,
  MXINT8,
  MX_BLOCK_SIZE,
  NEAREST_EVEN,
  SATURATING,
  convertNan,
  createArithmetic,
  createScaleChooser,
  decode,
  encode,
  ratio,
  roundExact,
  scaleCode,
} from '../formats';
import type { Arithmetic, Format, RoundingMode, RoundingPolicy } from '../formats';
import { blockScaledType, codeAt, floatType, setCode } from '../ir';
import type { ElementsAttribute, Type } from '../ir';
import { createAccumulator, integerOperations } from './accumulator';
import type { Accumulator, Factors } from './accumulator';
import { TensorBuilder } from './builder';
import { floatDot } from './dot';
import { moveElements } from './move';
import type { Numerics } from './numerics';
import { integerReader, valueReader, valuesOf } from './read';
import type { Reader } from './read';
import { EvaluationError, checkedCount, requireFormat } from './tensor';
import type { Layout, Tensor } from './tensor';
import { integerWriter, realWriter } from './write';

/** `declared` rounds every result to its type. `f64` is the shadow run: reals stay f64, while integers and MX scales stay discrete. */
export type Precision = 'declared' | 'f64';

const SAFE_INTEGER_BITS = 53;

/** The numerics that computes and stores whole tensors. */
export class StoredNumerics implements Numerics {
  private readonly builder: TensorBuilder;

  constructor(
    private readonly precision: Precision = 'declared',
    reserveBytes: (bytes: number) => void = () => {},
  ) {
    this.builder = new TensorBuilder(reserveBytes);
  }

  private storageFormat(element: Type): Format {
    const format = requireFormat(element);
    const isReal = format.kind === 'float' ? format !== E8M0 : format === MXINT8;
    return this.precision === 'f64' && isReal ? F64 : format;
  }

  reals(tensor: Tensor): Reader {
    return valueReader(tensor);
  }

  integers(tensor: Tensor, signed = tensor.format.signed): Reader<bigint> {
    return integerReader(tensor, signed);
  }

  codes(tensor: Tensor): Reader<bigint> {
    const declared = requireFormat(tensor.element);
    if (tensor.format === declared) return (index) => codeAt(tensor.codes, index);
    return (index) => roundExact(declared, decode(tensor.format, codeAt(tensor.codes, index))).code;
  }

  factors(tensor: Tensor, zeroPoint = 0): Factors {
    const values = valuesOf(tensor);
    return { values: zeroPoint === 0 ? values : values.map((value) => value - zeroPoint) };
  }

  arithmetic(element: Type, mode?: RoundingMode): Arithmetic {
    const format = this.storageFormat(element);
    if (format.kind !== 'float') throw new EvaluationError(`${element.text} is not a float type`);
    const isUnrounded = this.precision === 'f64' && format === F64;
    return createArithmetic(format, isUnrounded ? undefined : mode, this.builder.markUndefined);
  }

  accumulator(element: Type): Accumulator {
    const format = this.storageFormat(element);
    if (format.kind !== 'float') return createAccumulator(integerOperations(format, this.builder.markUndefined));
    const arithmetic = this.arithmetic(element);
    return createAccumulator({ ...arithmetic, dot: floatDot(format, arithmetic.round) });
  }

  fillReals(layout: Layout, compute: Reader, policy: RoundingPolicy = NEAREST_EVEN): Tensor {
    if (layout.element.kind === 'block-scaled') return this.fillBlocks(layout, compute);
    const format = this.storageFormat(layout.element);
    return this.builder.build(layout, format, (codes) => {
      const write = realWriter(format, codes, policy, this.builder.markUndefined);
      return (index) => write(index, compute(index));
    });
  }

  private fillBlocks(layout: Layout, compute: Reader): Tensor {
    if ((layout.shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0) {
      throw new EvaluationError(`the last dimension of a block-scaled tensor must be a multiple of ${MX_BLOCK_SIZE}`);
    }
    const { builder } = this;
    const format = this.storageFormat(layout.element);
    const chooseScale = createScaleChooser(requireFormat(layout.element), 'tosa');
    const scales = new Uint8Array(checkedCount(layout.shape) / MX_BLOCK_SIZE);
    const block = new Float64Array(MX_BLOCK_SIZE);
    let scale = 1;
    const startBlock = (first: number): void => {
      let largest = 0;
      for (let k = 0; k < MX_BLOCK_SIZE; k++) {
        builder.index = first + k;
        block[k] = compute(first + k);
        largest = Math.max(largest, Math.abs(block[k]!));
      }
      builder.index = first;
      scale = chooseScale(largest);
      scales[first / MX_BLOCK_SIZE] = scaleCode(scale);
    };
    const data = builder.build(layout, format, (codes) => {
      const write = realWriter(format, codes, SATURATING, builder.markUndefined);
      return (index) => {
        if (index % MX_BLOCK_SIZE === 0) startBlock(index);
        write(index, block[index % MX_BLOCK_SIZE]! / scale);
      };
    });
    return { ...data, scales };
  }

  fillIntegers(layout: Layout, compute: Reader<number | bigint>): Tensor {
    const format = requireFormat(layout.element);
    return this.builder.build(layout, format, (codes) => {
      const write = integerWriter(format, codes);
      return (index) => write(index, compute(index));
    });
  }

  fillCodes(layout: Layout, compute: Reader<bigint>): Tensor {
    return this.fillIntegers(layout, compute);
  }

  convert(source: Tensor, element: Type, policy: RoundingPolicy = NEAREST_EVEN, signed = source.format.signed): Tensor {
    const layout = { element, shape: source.shape };
    const [from, to] = [source.format, this.storageFormat(element)];
    const read = valueReader(source);
    if (element.kind === 'block-scaled') return this.fillBlocks(layout, read);
    const needsBigInt = from.kind === 'integer' && (from.bits > SAFE_INTEGER_BITS || signed !== from.signed);
    const readInteger = integerReader(source, signed);
    const carriesNan = from.kind === 'float' && to.kind === 'float' && to.specials !== 'finite' && !source.scales;
    const { markUndefined } = this.builder;
    return this.builder.build(layout, to, (codes) => {
      const write = realWriter(to, codes, policy, markUndefined);
      if (needsBigInt) {
        return (index) => {
          const { code, undefinedBecause } = roundExact(to, ratio(readInteger(index)), policy);
          if (undefinedBecause !== undefined) markUndefined(undefinedBecause);
          setCode(codes, index, code);
        };
      }
      return (index) => {
        const value = read(index);
        if (Number.isNaN(value) && carriesNan) setCode(codes, index, convertNan(from, to, codeAt(source.codes, index)));
        else write(index, value);
      };
    });
  }

  move(layout: Layout, sources: readonly Tensor[], locate: Reader): Tensor {
    return moveElements(this.builder, layout, sources, locate, (compute) => this.fillReals(layout, compute));
  }

  constant({ type, codes, resource }: ElementsAttribute, element: Type = type.element): Tensor {
    const format = requireFormat(type.element);
    if (!codes) throw new EvaluationError(`the data of dense_resource<${resource}> is not in the text`);
    const layout = { element, shape: type.shape ?? [] };
    const isSplat = codes.length !== checkedCount(layout.shape);
    const data = isSplat ? this.fillSplat(layout, format, codeAt(codes, 0)) : { ...layout, format, codes };
    if (type.element.kind !== 'block-scaled') return data;
    const { scaleCodes } = type.element;
    const unit = Number(encode(E8M0, 1));
    return {
      ...data,
      scales: Uint8Array.from({ length: data.codes.length / MX_BLOCK_SIZE }, (_, i) => scaleCodes[i] ?? unit),
    };
  }

  private fillSplat(layout: Layout, format: Format, code: bigint): Tensor {
    return this.builder.build(layout, format, (codes) => {
      if (codes instanceof BigUint64Array) codes.fill(code);
      else codes.fill(Number(code));
      return () => {};
    });
  }

  packBlocks(data: Tensor, scale: Tensor): Tensor {
    const { element, shape } = data;
    if (element.kind !== 'float' && element.kind !== 'mxint8')
      throw new EvaluationError(`${element.text} is not an MX element type`);
    if (scale.codes.length * MX_BLOCK_SIZE !== data.codes.length || (shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0) {
      throw new EvaluationError(
        `data of ${shape.join('x')} and scales of ${scale.shape.join('x')} do not form blocks of ${MX_BLOCK_SIZE}`,
      );
    }
    const readScale = this.codes(scale);
    const scales = Uint8Array.from({ length: scale.codes.length }, (_, i) => Number(readScale(i)));
    return { ...data, element: blockScaledType(element), scales };
  }

  unpackBlocks({ scales, ...data }: Tensor): [data: Tensor, scale: Tensor] {
    if (!scales || data.element.kind !== 'block-scaled')
      throw new EvaluationError(`${data.element.text} is not block-scaled`);
    const shape = [...data.shape.slice(0, -1), data.shape.at(-1)! / MX_BLOCK_SIZE];
    return [
      { ...data, element: data.element.valueType },
      { element: floatType(E8M0), shape, format: E8M0, codes: scales },
    ];
  }

  markUndefined(reason: string): void {
    this.builder.markUndefined(reason);
  }
}
