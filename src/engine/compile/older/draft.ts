// One op while it is being upgraded. Changes are gathered here, and `op-edits.ts` turns them into edits of its text.
import {
  DYNAMIC,
  elementOf,
  integersOf,
  printInteger,
  printTypes,
  shapeOf,
  storageElementOf,
  tensorType,
  tosaShapeType,
} from '../../ir';
import type { Attribute, Block, ElementsAttribute, Operation, Shape, Type, Value } from '../../ir';

export type Operand = Pick<Value, 'name' | 'type'>;

/** Thrown where today's TOSA cannot say what the op meant. */
export class NoEquivalent extends Error {}

export function refuse(reason: string): never {
  throw new NoEquivalent(reason);
}

/** An attribute's new name, and its new value unless that stays as written. */
export interface Entry {
  readonly name: string;
  readonly value?: string;
}

/** The names of a text, and the constants that the upgrade has added to each of its blocks. */
export class Additions {
  private readonly taken: Set<string>;
  private readonly nextSuffixes = new Map<string, number>();
  private readonly constants = new Map<Block | undefined, Map<string, Operand>>();

  constructor(source: string) {
    this.taken = new Set(source.match(/%[\w$.-]+/g));
  }

  freshName(stem: string): string {
    let [name, suffix] = [`%${stem}`, this.nextSuffixes.get(stem) ?? 0];
    while (this.taken.has(name)) name = `%${stem}_${suffix++}`;
    this.nextSuffixes.set(stem, suffix);
    this.taken.add(name);
    return name;
  }

  constantsOf(block: Block | undefined): Map<string, Operand> {
    if (!this.constants.has(block)) this.constants.set(block, new Map());
    return this.constants.get(block)!;
  }
}

/** The data of a constant op of any age. */
export function dataOf({ definingOp }: Value): ElementsAttribute | undefined {
  const data =
    definingOp?.operands.length === 0 && (definingOp.attributes.get('value') ?? definingOp.attributes.get('values'));
  return data && data.kind === 'elements' ? data : undefined;
}

/** Older attributes may hold floats, and sums of them may overflow. */
const printWhole = (value: number): string =>
  Number.isInteger(value) ? printInteger(value) : refuse(`it would need ${value} as a whole number`);

export const printArray = (element: string, values: readonly number[]): string =>
  `array<${element}${values.length > 0 ? ': ' : ''}${values.map(printWhole).join(', ')}>`;

export class Draft {
  name: string;
  readonly operands: Operand[];
  /** By the name that is written; undefined for one that is removed. */
  readonly replaced = new Map<string, Entry | undefined>();
  readonly added: Required<Entry>[] = [];
  /** The ops that go before it, as text. */
  readonly before: string[] = [];
  /** It belongs in the module, and stands in a function. */
  isHoisted = false;
  private readonly constants = new Map<string, Operand>();
  private readonly arrays = new Map<string, readonly number[]>();
  private settings = 0;

  /** `location` is the op's trailing `loc(...)`, which the ops that take over its work share. */
  constructor(
    readonly op: Operation,
    readonly takesBareEnums: boolean,
    private readonly location: string,
    private readonly additions: Additions,
  ) {
    this.name = op.name;
    this.operands = [...op.operands];
  }

  /** Differs after any change. */
  get state(): string {
    return [this.name, this.settings, this.isHoisted, ...this.operands.map(({ name }) => name)].join();
  }

  /** As written, unless it has been changed. */
  attribute(name: string): Attribute | undefined {
    return this.replaced.has(name) ? undefined : this.op.attributes.get(name);
  }

  /** A list in either spelling, as it is now. */
  integers(name: string): readonly number[] | undefined {
    const attribute = this.attribute(name);
    if (attribute?.kind === 'dense-array' && attribute.element.kind === 'integer') return attribute.values;
    if (attribute?.kind !== 'array') return this.arrays.get(name);
    const values = attribute.items.flatMap((item) => (item.kind === 'integer' ? Number(item.value) : []));
    return values.length === attribute.items.length ? values : undefined;
  }

  integer(name: string): number | undefined {
    const attribute = this.attribute(name);
    return attribute?.kind === 'integer' ? Number(attribute.value) : undefined;
  }

  remove(...names: string[]): void {
    for (const name of names.filter((written) => this.op.attributes.has(written))) this.replace(name, undefined);
  }

  replace(written: string, entry: Entry | undefined): void {
    this.replaced.set(written, entry);
    this.settings++;
  }

  set(name: string, value: string): void {
    if (this.op.attributes.has(name)) return this.replace(name, { name, value });
    this.added.push({ name, value });
    this.settings++;
  }

  setIntegers(name: string, values: readonly number[]): void {
    this.set(name, printArray('i64', values));
    this.arrays.set(name, values);
  }

  /** The type of an operand, or with `result` of the first result. */
  typeOf(place: number | 'result'): Type {
    return (place === 'result' ? this.op.results[0] : this.operands[place])!.type;
  }

  /** The integer or float that stores its elements. */
  storageOf(place: number | 'result'): Type {
    return storageElementOf(this.typeOf(place));
  }

  shapeOf(place: number | 'result'): Shape | undefined {
    return shapeOf(this.typeOf(place));
  }

  /** The elements of an operand that today's op wants at compile time. */
  constantIntegers(position: number, noun: string): number[] {
    const data = dataOf(this.op.operands[position]!);
    return (
      (data && integersOf(data))?.map(Number) ?? refuse(`its ${noun} must be a constant whose data is in the text`)
    );
  }

  private define(stem: string, text: string, type: Type): Operand {
    const name = this.additions.freshName(stem);
    this.before.push(`${name} = ${text}`);
    return { name, type };
  }

  /** Equal constants of one block are defined once. */
  private shared(stem: string, text: string, type: Type): Operand {
    const key = `${stem} ${text}`;
    const known = this.additions.constantsOf(this.op.parent).get(key) ?? this.constants.get(key);
    if (!known) this.constants.set(key, this.define(stem, text, type));
    return known ?? this.constants.get(key)!;
  }

  /** Lets later ops use this one's constants, once it is sure to be upgraded. */
  shareConstants(): void {
    for (const [key, operand] of this.constants) this.additions.constantsOf(this.op.parent).set(key, operand);
  }

  /** `data` is an attribute, such as `dense<0> : tensor<1xi8>`. */
  constant(stem: string, data: string, type: Type): Operand {
    return this.shared(stem, `"tosa.const"() <{values = ${data}}> : () -> ${type.text}`, type);
  }

  /** A constant of rank 1 that holds whole numbers. */
  vector(stem: string, values: readonly number[], element: Type): Operand {
    const stored = storageElementOf(element);
    if (stored.kind === 'integer') {
      const [least, range] = [stored.signedness === 'unsigned' ? 0 : -(2 ** (stored.width - 1)), 2 ** stored.width];
      const stray = values.find((value) => value < least || value >= least + range);
      if (stray !== undefined) refuse(`its ${stem.replace('_', ' ')} ${stray} does not fit ${stored.text}`);
    }
    const items = values.map((value) => printWhole(value) + (stored.kind === 'float' ? '.0' : ''));
    const data = `dense<${items.length === 1 ? items[0] : `[${items.join(', ')}]`}>`;
    return this.constant(
      stem,
      `${data} : ${tensorType([items.length], stored).text}`,
      tensorType([items.length], element),
    );
  }

  /** A size that is not known is written as -1. */
  shape(stem: string, sizes: readonly number[]): Operand {
    const list = sizes.map((size) => printWhole(size === DYNAMIC ? -1 : size)).join(', ');
    const type = tosaShapeType(sizes.length);
    const data = `dense<${list && `[${list}]`}> : tensor<${sizes.length}xindex>`;
    return this.shared(stem, `tosa.const_shape {values = ${data}} : () -> ${type.text}`, type);
  }

  /** Adds an op whose result is named for its role and for this op, such as `%sliced_12`. */
  compute(role: string, name: string, operands: readonly Operand[], type: Type, attributes = ''): Operand {
    const [names, types] = [operands.map((operand) => operand.name), operands.map((operand) => operand.type)];
    const text = `${name} ${names.join(', ')}${attributes && ` {${attributes}}`} : (${printTypes(types)}) -> ${type.text}`;
    return this.define(`${role}_${this.op.results[0]!.name.slice(1)}`.replace(/_$|#/g, ''), text + this.location, type);
  }

  reshaped(operand: Operand, shape: Shape): Operand {
    if (shape.filter((size) => size === DYNAMIC).length > 1)
      refuse(`${operand.name} needs a reshape, which can infer only one size`);
    const type = tensorType(shape, elementOf(operand.type));
    return this.compute('reshaped', 'tosa.reshape', [operand, this.shape('shape', shape)], type);
  }
}
