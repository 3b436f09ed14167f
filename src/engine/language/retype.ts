// Gives values new types, and carries the change on through their users, regions, returns and calls.
import {
  compatibleShapes,
  elementOf,
  functionType,
  parentOp,
  printTypes,
  referencedSymbols,
  sameType,
  shapeOf,
  signatureOf,
} from '../ir';
import type { Operation, TextEdit, Type, Value } from '../ir';
import type { Release } from '../opdef';
import { writtenOps } from './parsed-text';
import type { ParsedPiece } from './parsed-text';

/** The result types that an op needs once its operands have the types that `typeOf` gives. */
export type InferResults = (
  op: Operation,
  release: Release,
  typeOf?: (value: Value) => Type,
) => readonly Type[] | undefined;

/** A type that grows with each turn of a loop or a recursion never settles. */
const MOST_CHANGES_OF_A_VALUE = 4;

const entryArguments = ({ regions }: Operation): Value[][] => regions.map(({ blocks }) => blocks[0]?.arguments ?? []);

export const calleeOf = (op: Operation): Operation | undefined => referencedSymbols(op).find(signatureOf);

/** The type, written with the aliases that the text has defined by then. */
export function withAliases({ index }: ParsedPiece, type: Type, offset: number): string {
  return [...index.aliases.values()].reduce((text, { name, value, span }) => {
    if (!name.startsWith('!') || !('text' in value) || span.start > offset) return text;
    if (text === value.text) return name;
    return text.endsWith(`x${value.text}>`) ? `${text.slice(0, -value.text.length - 1)}${name}>` : text;
  }, type.text);
}

const usersByPiece = new WeakMap<ParsedPiece, ReadonlyMap<Value | Operation, readonly Operation[]>>();

/** The ops that use each value, and that call each function. */
function usersIn(piece: ParsedPiece): ReadonlyMap<Value | Operation, readonly Operation[]> {
  if (!usersByPiece.has(piece)) {
    const users = new Map<Value | Operation, Operation[]>();
    for (const op of writtenOps(piece)) {
      for (const used of [...op.operands, ...referencedSymbols(op)])
        if (!users.get(used)?.push(op)) users.set(used, [op]);
    }
    usersByPiece.set(piece, users);
  }
  return usersByPiece.get(piece)!;
}

export class Retyping {
  private readonly types = new Map<Value, { readonly type: Type; readonly changes: number }>();
  private readonly returnTypes = new Map<Operation, readonly Type[]>();
  private readonly pending = new Set<Operation>();
  /** The ops in whose text a type may have changed. */
  private readonly touched = new Set<Operation>();

  constructor(
    private readonly piece: ParsedPiece,
    private readonly release: Release,
    private readonly infer: InferResults,
  ) {}

  readonly typeOf = (value: Value): Type => this.types.get(value)?.type ?? value.type;

  private usersOf(used: Value | Operation): readonly Operation[] {
    return usersIn(this.piece).get(used) ?? [];
  }

  resultTypesOf(func: Operation): readonly Type[] {
    return this.returnTypes.get(func) ?? signatureOf(func)?.results ?? [];
  }

  /** Lists of another length are a fault that no type mends. */
  private assign(values: readonly Value[], types: readonly Type[] | undefined): void {
    if (types?.length !== values.length) return;
    values.forEach((value, i) => {
      const changes = this.types.get(value)?.changes ?? 0;
      if (sameType(this.typeOf(value), types[i]!) || changes >= MOST_CHANGES_OF_A_VALUE) return;
      this.types.set(value, { type: types[i]!, changes: changes + 1 });
      for (const user of this.usersOf(value)) this.pending.add(user);
    });
  }

  private returnFrom(func: Operation, types: readonly Type[]): void {
    const declared = this.resultTypesOf(func);
    if (declared.length !== types.length || declared.every((type, i) => sameType(type, types[i]!))) return;
    this.returnTypes.set(func, types);
    this.touched.add(func);
    for (const call of this.usersOf(func)) this.pending.add(call);
  }

  /** A function's arguments change only if all its calls agree on them. */
  private call(op: Operation, callee: Operation, given: readonly Type[]): void {
    const passesSame = ({ operands }: Operation): boolean =>
      operands.length === given.length && operands.every((operand, i) => sameType(this.typeOf(operand), given[i]!));
    if (this.usersOf(callee).every(passesSame)) {
      this.assign(entryArguments(callee)[0] ?? [], given);
      this.touched.add(callee);
    }
    this.assign(op.results, this.resultTypesOf(callee));
  }

  /** A branch or a loop hands its last operands to its regions, and has the results on which they agree. */
  private enterRegions(op: Operation, given: readonly Type[]): void {
    if (new Set(entryArguments(op).map(({ length }) => length)).size > 1) return;
    for (const values of entryArguments(op)) this.assign(values, given.slice(given.length - values.length));
    const terminators = op.regions.flatMap(({ blocks }) => blocks[0]?.operations.at(-1) ?? []);
    const yielded = terminators.map(({ operands }) => printTypes(operands.map(this.typeOf)));
    if (new Set(yielded).size === 1) this.pending.add(terminators.at(-1)!);
  }

  private leaveRegion(terminator: Operation, given: readonly Type[]): void {
    const parent = parentOp(terminator)!;
    if (signatureOf(parent)) return this.returnFrom(parent, given);
    // A loop's first region yields its condition.
    if (terminator.parent?.parent !== parent.regions.at(-1)) return;
    const mayStay = (type: Type, i: number): boolean =>
      sameType(elementOf(type), elementOf(given[i] ?? type)) &&
      compatibleShapes(shapeOf(type), shapeOf(given[i] ?? type));
    if (!parent.results.map(this.typeOf).every(mayStay)) this.assign(parent.results, given);
    this.touched.add(parent);
  }

  /** Makes an op fit its operands, and then all that depends on what it changed. */
  update(first: Operation): this {
    this.pending.add(first);
    for (const op of this.pending) {
      this.pending.delete(op);
      if (op.damaged) continue;
      this.touched.add(op);
      const [given, callee] = [op.operands.map(this.typeOf), calleeOf(op)];
      if (callee) this.call(op, callee, given);
      else if (op.regions.length > 0) this.enterRegions(op, given);
      else if (this.release.ops.get(op.name)?.terminator) this.leaveRegion(op, given);
      else this.assign(op.results, this.infer(op, this.release, this.typeOf));
    }
    return this;
  }

  /** For each value whose type an op's signature may state: what it says, and what it is to say. */
  private signatureChanges(op: Operation, writtenOperands: readonly Type[]): [before: Type, after: Type][] {
    const signature = signatureOf(op);
    if (!signature) {
      const written = [...writtenOperands, ...op.results.map(({ type }) => type)];
      return [...op.operands, ...op.results].map((value, i) => [written[i]!, this.typeOf(value)]);
    }
    const [inputs, results] = [entryArguments(op)[0]?.map(this.typeOf) ?? [], this.resultTypesOf(op)];
    return [
      ...signature.inputs.map((type, i): [Type, Type] => [type, inputs[i] ?? type]),
      ...signature.results.map((type, i): [Type, Type] => [type, results[i]!]),
    ];
  }

  private editsOf(op: Operation): TextEdit[] {
    const spans = this.piece.index.ops.get(op);
    if (!spans) return [];
    const changes = this.signatureChanges(op, spans.operandTypes);
    const signature = signatureOf(op);
    const attribute = spans.attributes.find(({ name }) => name === 'function_type');
    if (signature && attribute) {
      const after = changes.map(([, type]) => type);
      const type = functionType(after.slice(0, signature.inputs.length), after.slice(signature.inputs.length));
      return sameType(type, signature) ? [] : [{ span: attribute.valueSpan, text: type.text }];
    }
    return spans.types.flatMap(({ type, span }, i) => {
      // A short form, such as that of arith.addf, writes one type for several values.
      const isShort = spans.types.length !== changes.length;
      const [, after = type] = (isShort ? changes.findLast(([before]) => sameType(before, type)) : changes[i]) ?? [];
      return sameType(type, after) ? [] : { span, text: withAliases(this.piece, after, span.start) };
    });
  }

  edits(): TextEdit[] {
    const labels = [...this.types].flatMap(([value, { type }]) => {
      const span = this.piece.index.argumentTypes.get(value);
      return span ? { span, text: withAliases(this.piece, type, span.start) } : [];
    });
    return [...[...this.touched].flatMap((op) => this.editsOf(op)), ...labels];
  }
}
