// The bodies that named ops leave unwritten, built from arith and math ops as MLIR's parser builds them.
import { encode } from '../../formats';
import { I64, INDEX, createOp, sameType } from '../../ir';
import type { Attribute, Block, Operation, Region, Type, Value } from '../../ir';
import { INDEX_OP } from './body';
import { YIELD_OP } from './structured';

const widthOf = (type: Type): number => ('width' in type ? type.width : 0);

function castName(from: Type, to: Type, isUnsigned: boolean): string | undefined {
  const sign = isUnsigned ? 'u' : 's';
  if (from.kind === 'index') return to.kind === 'integer' ? 'index_cast' : undefined;
  if (from.kind !== to.kind) return to.kind === 'float' ? `${sign}itofp` : `fpto${sign}i`;
  if (widthOf(from) === widthOf(to)) return undefined;
  const widens = widthOf(from) < widthOf(to);
  if (to.kind === 'float') return widens ? 'extf' : 'truncf';
  return widens ? `ext${sign}i` : 'trunci';
}

/** The op for floats, for integers, and for i1 where that differs. */
const BINARY = {
  add: ['arith.addf', 'arith.addi', 'arith.ori'],
  sub: ['arith.subf', 'arith.subi'],
  mul: ['arith.mulf', 'arith.muli', 'arith.andi'],
  div: ['arith.divf', 'arith.divsi'],
  div_unsigned: ['arith.divui', 'arith.divui'],
  max_signed: ['arith.maximumf', 'arith.maxsi'],
  min_signed: ['arith.minimumf', 'arith.minsi'],
  max_unsigned: ['arith.maximumf', 'arith.maxui'],
  min_unsigned: ['arith.minimumf', 'arith.minui'],
  powf: ['math.powf', 'math.powf'],
} as const;

export type BinaryFunction = keyof typeof BINARY;
export const BINARY_FUNCTIONS = Object.keys(BINARY) as BinaryFunction[];

/** It builds whatever it is told to. Where the types do not suit, the verifier says so at the named op. */
export class BodyBuilder {
  readonly block: Block = { arguments: [], operations: [], parent: undefined };
  private readonly origin: Operation;

  constructor(
    private readonly owner: Operation,
    elements: readonly Type[],
  ) {
    // These ops stand nowhere in the text, so the editor must not find them under the cursor.
    const span = { start: owner.nameSpan.start, end: owner.nameSpan.start };
    this.origin = { ...owner, span, results: [] };
    for (const [position, type] of elements.entries())
      this.block.arguments.push({ name: `%body.arg${position}`, type, span, definingOp: undefined, position });
  }

  private append(op: Operation): void {
    op.parent = this.block;
    this.block.operations.push(op);
  }

  op(name: string, operands: readonly Value[], type: Type, attributes?: Record<string, Attribute>): Value {
    const results = [{ name: `%body.${this.block.operations.length}`, type }];
    const op = createOp(name, { operands, attributes, results }, this.origin);
    this.append(op);
    return op.results[0]!;
  }

  cast(value: Value, type: Type, isUnsigned = false): Value {
    const name = sameType(value.type, type) ? undefined : castName(value.type, type, isUnsigned);
    return name ? this.op(`arith.${name}`, [value], type) : value;
  }

  binary(name: BinaryFunction, a: Value, b: Value): Value {
    const [onFloats, onIntegers, onBits = onIntegers] = BINARY[name];
    return this.op(a.type.kind === 'float' ? onFloats : a.type.text === 'i1' ? onBits : onIntegers, [a, b], a.type);
  }

  constant(value: number, type: Type): Value {
    const attribute: Attribute =
      type.kind === 'float' && type.format
        ? { kind: 'float', type, value, code: encode(type.format, value) }
        : { kind: 'integer', type: type.kind === 'integer' ? type : I64, value: BigInt(value) };
    return this.op('arith.constant', [], attribute.type, { value: attribute });
  }

  index(loop: number): Value {
    return this.op(INDEX_OP, [], INDEX, { dim: { kind: 'integer', type: I64, value: BigInt(loop) } });
  }

  /** Ends the body, and gives it to the op. */
  finish(yielded: Value): void {
    this.append(createOp(YIELD_OP, { operands: [yielded] }, this.origin));
    const region: Region = { blocks: [this.block], parent: this.owner };
    this.block.parent = region;
    this.owner.regions.push(region);
  }
}
