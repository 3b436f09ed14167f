import {
  E8M0,
  F32,
  F64,
  MXINT8,
  MX_BLOCK_SIZE,
  NEAREST_EVEN,
  createArithmetic,
  createSummation,
  decode,
  encode,
  roundExact,
} from '../formats';
import type { Arithmetic, Format, RoundingMode, RoundingPolicy, SumPlan } from '../formats';
import { blockScaledType, codeAt, floatType } from '../ir';
import type { ElementsAttribute, Type } from '../ir';
import { createAccumulator, integerOperations } from './accumulator';
import type { Accumulator, Factors } from './accumulator';
import { fillBlocks } from './blocks';
import { TensorBuilder } from './builder';
import type { Progress } from './builder';
import { convertEach } from './convert-each';
import { floatDot } from './dot';
import { Formula, blockParts } from './formula';
import type { Mapping } from './formula';
import { draftByFormula } from './kernels/map';
import { withWorkspace } from './kernels/workspace';
import { readsUnspecified, spreaderOf } from './marks';
import { moveElements } from './move';
import type { MovePlan } from './move';
import type { Numerics, Precision } from './numerics';
import { createProductSum } from './product-sum';
import type { ProductSum } from './product-sum';
import { readBack } from './quantize';
import type { Scheme } from './quantize';
import { integerReader, valueReader, valuesOf } from './read';
import type { Reader } from './read';
import { EvaluationError, checkedCount, requireFormat } from './tensor';
import type { Layout, Tensor } from './tensor';
import { integerWriter, realWriter } from './write';

/** For fewer elements than this, starting a kernel takes longer than it saves. */
export const LEAST_KERNEL_ELEMENTS = 512;

/** The numerics that computes and stores whole tensors. */
export class StoredNumerics implements Numerics {
  protected readonly leastKernelElements: number = LEAST_KERNEL_ELEMENTS;
  /** How the products of floats have been added so far. */
  readonly sumPlans = new Set<SumPlan>();

  constructor(
    readonly precision: Precision = 'declared',
    reserveBytes: (bytes: number) => void = () => {},
    private readonly progress: Progress = () => {},
    private readonly builder = new TensorBuilder(reserveBytes, progress),
  ) {}

  isWorthKernels(work: number): boolean {
    return work >= this.leastKernelElements;
  }

  countOps(): void {}

  protected storageFormat(element: Type): Format {
    const format = requireFormat(element);
    const isReal = format.kind === 'float' ? format !== E8M0 : format === MXINT8;
    return this.precision === 'f64' && isReal ? F64 : format;
  }

  private spreading<Element>(tensor: Tensor, read: Reader<Element>): Reader<Element> {
    const spread = spreaderOf(tensor, this.builder.markUndefined);
    if (!spread) return read;
    return (index) => {
      spread(index);
      return read(index);
    };
  }

  reals(tensor: Tensor): Reader {
    return this.spreading(tensor, valueReader(tensor));
  }

  integers(tensor: Tensor, signed = tensor.format.signed): Reader<bigint> {
    return this.spreading(tensor, integerReader(tensor, signed));
  }

  codes(tensor: Tensor): Reader<bigint> {
    const declared = requireFormat(tensor.element);
    if (tensor.format === declared) return this.spreading(tensor, (index) => codeAt(tensor.codes, index));
    return (index) => roundExact(declared, decode(tensor.format, codeAt(tensor.codes, index))).code;
  }

  factors(tensor: Tensor, zeroPoint = 0): Factors {
    const values = valuesOf(tensor);
    return {
      values: zeroPoint === 0 ? values : values.map((value) => value - zeroPoint),
      onRead: spreaderOf(tensor, this.builder.markUndefined),
    };
  }

  /** A loop of scalar ops asks for the same ones in every turn. */
  private readonly nearestArithmetics = new Map<Format, Arithmetic>();

  arithmetic(element: Type, mode?: RoundingMode): Arithmetic {
    const format = this.storageFormat(element);
    if (format.kind !== 'float') throw new EvaluationError(`${element.text} is not a float type`);
    const isUnrounded = this.precision === 'f64' && format === F64;
    const create = (): Arithmetic =>
      createArithmetic(format, isUnrounded ? undefined : mode, this.builder.markUndefined);
    if (mode !== undefined && mode !== NEAREST_EVEN.mode) return create();
    if (!this.nearestArithmetics.has(format)) this.nearestArithmetics.set(format, create());
    return this.nearestArithmetics.get(format)!;
  }

  accumulator(element: Type): Accumulator {
    const format = this.storageFormat(element);
    if (format.kind !== 'float') return createAccumulator(integerOperations(format, this.builder.markUndefined));
    const arithmetic = this.arithmetic(element);
    return createAccumulator({ ...arithmetic, dot: floatDot(format, arithmetic.round) });
  }

  noteSum(plan: SumPlan): void {
    this.sumPlans.add(plan);
  }

  productSum(plan: SumPlan, terms: number): ProductSum {
    return createProductSum(terms, createSummation(plan, { onUndefined: this.builder.markUndefined }));
  }

  fillReals(layout: Layout, compute: Reader, policy: RoundingPolicy = NEAREST_EVEN): Tensor {
    const format = this.storageFormat(layout.element);
    if (layout.element.kind === 'block-scaled') return fillBlocks(this.builder, layout, format, compute);
    return this.builder.build(layout, format, (codes) => {
      const write = realWriter(format, codes, policy, this.builder.markUndefined);
      return (index) => write(index, compute(index));
    });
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
    const format = this.storageFormat(element);
    const { builder } = this;
    const layout = { element, shape: source.shape };
    const isBlockScaled = element.kind === 'block-scaled';
    // An f32 holds an element times its scale unless that overflows, and then so does any narrower type.
    const scalesInF32 = source.scales && !isBlockScaled && format.bits <= 32 && policy.mode === 'to_nearest_even';
    const formula = (): Formula =>
      scalesInF32 && format.kind === 'float' && format.specials !== 'finite'
        ? Formula.multiply(...blockParts(source), floatType(F32))
        : Formula.read(source, signed);
    const keepsNan = source.format.kind === 'float' && !source.scales;
    return this.map({ layout, formula, policy, keepsNan }, () =>
      isBlockScaled
        ? fillBlocks(builder, layout, format, this.reals(source))
        : convertEach(builder, source, { element, format, policy, signed }),
    );
  }

  readBack(source: Tensor, scheme: Scheme): Tensor {
    return this.precision === 'f64' || source.codes.length === 0 ? { ...source } : readBack(source, scheme);
  }

  move(layout: Layout, sources: readonly Tensor[], locate: Reader, plan?: MovePlan): Tensor {
    const isWorthIt = plan?.kind === 'same' || checkedCount(layout.shape) >= this.leastKernelElements;
    const store = (compute: Reader): Tensor => this.fillReals(layout, compute);
    return moveElements(this.builder, layout, sources, locate, store, isWorthIt ? plan : undefined);
  }

  map(mapping: Mapping, each: () => Tensor): Tensor {
    const { builder, progress } = this;
    const count = checkedCount(mapping.layout.shape);
    const isWorthIt = count > 0 && count * (mapping.terms ?? 1) >= this.leastKernelElements;
    const formula = isWorthIt ? mapping.formula() : undefined;
    if (formula === undefined || readsUnspecified(formula)) return each();
    const formatOf = (type: Type): Format => this.storageFormat(type);
    const draft = withWorkspace((workspace) =>
      draftByFormula({ workspace, formatOf, progress }, builder, mapping, formula),
    );
    return draft ? builder.complete(draft, each) : each();
  }

  constant({ type, codes, resource, fault }: ElementsAttribute, element: Type = type.element): Tensor {
    const format = requireFormat(type.element);
    if (fault !== undefined) throw new EvaluationError(fault);
    if (!codes && resource === undefined)
      throw new EvaluationError(`the literal does not give the elements of ${type.text}`);
    if (!codes) throw new EvaluationError(`the data of dense_resource<${resource}> is not in the text`);
    const layout = { element, shape: type.shape ?? [] };
    const isSplat = codes.length !== checkedCount(layout.shape);
    const data = isSplat
      ? this.fillSplat(layout, format, codeAt(codes, 0))
      : { element, shape: layout.shape, format, codes };
    if (type.element.kind !== 'block-scaled') return data;
    const { scaleCodes } = type.element;
    const unit = Number(encode(E8M0, 1));
    return {
      ...data,
      scales: Uint8Array.from({ length: data.codes.length / MX_BLOCK_SIZE }, (_, i) => scaleCodes[i] ?? unit),
    };
  }

  unspecified(layout: Layout, reason: string): Tensor {
    const zeros =
      layout.element.kind === 'block-scaled'
        ? this.fillReals(layout, () => 0)
        : this.builder.buildAtOnce(layout, this.storageFormat(layout.element), () => {});
    const { length } = zeros.codes;
    return length === 0
      ? zeros
      : { ...zeros, undefinedElements: { reasons: [reason], marks: new Uint8Array(length).fill(1) } };
  }

  private fillSplat(layout: Layout, format: Format, code: bigint): Tensor {
    return this.builder.buildAtOnce(layout, format, (codes) => {
      if (codes instanceof BigUint64Array) codes.fill(code);
      else codes.fill(Number(code));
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
