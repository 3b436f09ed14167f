// The one way to build or change IR.
import type { Attribute } from './attributes';
import type { Span } from './diagnostics';
import { valuesDefinedBy, walk } from './operation';
import type { Block, Operation, Value } from './operation';
import { invalidateSymbolTable } from './symbols';

export interface OpParts {
  readonly operands?: readonly Value[];
  /** An undefined attribute is left out. */
  readonly attributes?: Readonly<Record<string, Attribute | undefined>>;
  readonly results?: readonly Pick<Value, 'name' | 'type'>[];
  /** The ops of its one region, which must stand in no other block. */
  readonly body?: readonly Operation[];
}

const NOWHERE: Span = { start: 0, end: 0 };

/** An op that stands in no block yet. Its errors are reported where `origin` is written. */
export function createOp(name: string, parts: OpParts, origin?: Operation): Operation {
  const { operands = [], attributes = {}, results = [], body } = parts;
  const { span = NOWHERE, nameSpan = NOWHERE } = origin ?? {};
  const given = Object.entries(attributes).flatMap(([key, value]) => (value ? [[key, value] as const] : []));
  const op: Operation = {
    name,
    operands: [...operands],
    results: [],
    attributes: new Map(given),
    regions: [],
    parent: undefined,
    span,
    nameSpan,
  };
  const definedAt = origin?.results[0]?.span ?? nameSpan;
  op.results = results.map((result, position) => ({ ...result, span: definedAt, definingOp: op, position }));
  if (body) {
    const block: Block = { arguments: [], operations: [...body], parent: undefined };
    for (const child of body) child.parent = block;
    op.regions.push((block.parent = { blocks: [block], parent: op }));
  }
  return op;
}

/**
 * Gathers changes to the ops under a root, and makes them all in `commit`. Until then the IR stays as it was, so it
 * can be walked meanwhile, and the work grows in step with its size.
 */
export class Rewriter {
  private readonly takenNames = new Set<string>();
  private readonly nextSuffixes = new Map<string, number>();
  private readonly inserted = new Map<Operation, Operation[]>();
  private readonly erased = new Set<Operation>();
  private readonly replacements = new Map<Value, Value>();

  constructor(private readonly root: Operation) {
    walk(root, (op) => {
      for (const { name } of valuesDefinedBy(op)) this.takenNames.add(name.replace(/#\d+$/, ''));
    });
  }

  /** A name that no value has: `%stem`, or else `%stem_0` and so on. */
  freshName(stem: string): string {
    let [name, suffix] = [`%${stem}`, this.nextSuffixes.get(stem) ?? 0];
    while (this.takenNames.has(name)) name = `%${stem}_${suffix++}`;
    this.nextSuffixes.set(stem, suffix);
    this.takenNames.add(name);
    return name;
  }

  /** The new op follows those inserted there before, and takes the place in the source of `anchor`, an op of the root. */
  insertBefore(anchor: Operation, name: string, parts: OpParts): Operation {
    const op = createOp(name, parts, anchor);
    op.parent = anchor.parent;
    if (!this.inserted.get(anchor)?.push(op)) this.inserted.set(anchor, [op]);
    return op;
  }

  /** Removes an op. All that used its results, new ops included, uses these values instead. */
  replace(op: Operation, values: readonly Value[]): void {
    if (values.length !== op.results.length) throw new Error(`${op.name} needs one value for each of its results`);
    op.results.forEach((result, i) => this.replacements.set(result, values[i]!));
    this.erased.add(op);
  }

  commit(): void {
    const { inserted, erased, replacements } = this;
    for (const block of new Set([...inserted.keys(), ...erased].map(({ parent }) => parent!))) {
      for (const op of block.operations.splice(0))
        block.operations.push(...(inserted.get(op) ?? []), ...(erased.has(op) ? [] : [op]));
      invalidateSymbolTable(block.parent!.parent!);
    }
    // A value may have been replaced by one that was replaced in its turn.
    const latest = (value: Value): Value => {
      while (replacements.has(value)) value = replacements.get(value)!;
      return value;
    };
    walk(this.root, (op) => {
      op.operands = op.operands.map(latest);
    });
    for (const changes of [inserted, erased, replacements]) changes.clear();
  }
}
