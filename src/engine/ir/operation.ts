import type { Attribute } from './attributes';
import type { Span } from './diagnostics';
import type { Type } from './types';

export interface Value {
  /** As written, such as `%0` or `%pair#1`. */
  readonly name: string;
  readonly type: Type;
  /** Where it is defined. */
  readonly span: Span;
  /** Undefined for a block argument. */
  readonly definingOp: Operation | undefined;
  /** Its place among the op's results or the block's arguments. */
  readonly position: number;
}

export interface Operation {
  /** With its dialect, such as `func.return`. */
  readonly name: string;
  operands: Value[];
  results: Value[];
  /** Properties and discardable attributes alike; the op's definition tells them apart. */
  attributes: ReadonlyMap<string, Attribute>;
  readonly regions: Region[];
  /** The blocks that it may branch to. Only unregistered ops rightly have any. */
  successors?: Block[];
  parent: Block | undefined;
  /** The whole op, result names and regions included. */
  span: Span;
  /** The op's name, which is where MLIR reports errors. */
  readonly nameSpan: Span;
  /** The name in its `loc(...)`, or else the place in the exporter's source. */
  location?: string;
  /** Set where part of the op could not be read: it is neither verified nor run, so one mistake gives one error. */
  damaged?: boolean;
  /** Set where Narrowcast does not know the op, or not on these types. It is no error, and is neither verified nor run. */
  hole?: boolean;
}

export interface Block {
  readonly arguments: Value[];
  readonly operations: Operation[];
  parent: Region | undefined;
}

export interface Region {
  readonly blocks: Block[];
  parent: Operation | undefined;
}

export function parentOp(op: Operation): Operation | undefined {
  return op.parent?.parent?.parent;
}

export function dialectOf(opName: string): string {
  return opName.slice(0, Math.max(0, opName.indexOf('.')));
}

export function childOps(op: Operation): Operation[] {
  // flatMap copies an element at a time, which over a long function takes a tenth of the whole check.
  let children: Operation[] = [];
  for (const { blocks } of op.regions) for (const { operations } of blocks) children = children.concat(operations);
  return children;
}

/** Visits an op and all that it holds, outermost first, in source order. */
export function walk(op: Operation, visit: (op: Operation) => void): void {
  visit(op);
  for (const region of op.regions) {
    for (const block of region.blocks) for (const child of block.operations) walk(child, visit);
  }
}

/** An op's results, and the arguments of its blocks. */
export const valuesDefinedBy = ({ results, regions }: Operation): Value[] => [
  ...results,
  ...regions.flatMap(({ blocks }) => blocks.flatMap((block) => block.arguments)),
];

/** The values that a region uses although they are defined around it, in the order of first use. */
export function capturedValues(region: Region): Value[] {
  const own = new Set(region.blocks.flatMap((block) => block.arguments));
  const used = new Set<Value>();
  for (const child of region.blocks.flatMap((block) => block.operations)) {
    walk(child, (op) => {
      for (const value of valuesDefinedBy(op)) own.add(value);
      for (const value of op.operands) used.add(value);
    });
  }
  return [...used].filter((value) => !own.has(value));
}

/** Whether no text defines it, as for what the upgrade of an older text adds. */
export const isUnwritten = ({ span }: Value): boolean => span.start === span.end;

export const typesOf = (values: readonly Value[]): Type[] => values.map((value) => value.type);

// These trust that counts were verified first.
export const operandType = (op: Operation, position: number): Type => op.operands[position]!.type;
export const resultType = (op: Operation, position = 0): Type => op.results[position]!.type;
