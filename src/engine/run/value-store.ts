// Computed values, keyed by what made them. Any may be freed, since its node knows how to compute it again.

/** The place of one value. Runs that compute the same thing share it. */
export interface Entry {
  readonly id: number;
  value: unknown;
  /** Zero for a value that is not worth freeing, or that would be slow to get back. */
  bytes: number;
  /** Set while the value points into one run's text, and is of no use to another. */
  owner: object | undefined;
  /** Counts the work under way that still needs the value. */
  pins: number;
}

export interface Stored<Value> {
  readonly value: Value;
  readonly bytes: number;
  readonly isPrivate?: boolean;
}

export interface Node<Value = unknown> {
  readonly entry: Entry;
  /** The run that it is part of. */
  readonly owner: object;
  /** Nodes are computed in this order, so it is higher than that of each input. */
  readonly rank: number;
  readonly inputs: readonly Node[];
  /** Its inputs are in the store when this is called. */
  readonly compute: () => Stored<Value>;
}

/** Room for every value of a ResNet-18 and for those of its f64 run. */
const DEFAULT_CAPACITY = 2 ** 29;

const isHeld = ({ entry, owner }: Node): boolean => entry.value !== undefined && (entry.owner ?? owner) === owner;

export class ValueStore {
  /** How many nodes have been computed, which tells tests and the benchmark what was spared. */
  computations = 0;
  /** Once true, two reads of one value may give two objects. */
  hasFreed = false;
  private readonly entries = new Map<string, Entry>();
  private readonly runs = new Set<ReadonlySet<Entry>>();
  /** The entries that take room, least recently used first. */
  private readonly recent = new Set<Entry>();
  private bytes = 0;
  private lastId = 0;

  /** Values that work under way still needs are kept even beyond `capacity`. */
  constructor(readonly capacity: number = DEFAULT_CAPACITY) {}

  get heldBytes(): number {
    return this.bytes;
  }

  /** `signature` must hold all that the value depends on. */
  entryFor(signature: string): Entry {
    let entry = this.entries.get(signature);
    if (!entry) {
      entry = { id: ++this.lastId, value: undefined, bytes: 0, owner: undefined, pins: 0 };
      this.entries.set(signature, entry);
    }
    return entry;
  }

  /**
   * Keeps a run's entries until it is released, and forgets those that no kept run has. What a released run computed
   * thus lasts until the next one has taken what it can use.
   */
  retain(entries: ReadonlySet<Entry>): void {
    const runs = [...this.runs.add(entries)];
    for (const [signature, entry] of this.entries) {
      if (entry.pins > 0 || runs.some((run) => run.has(entry))) continue;
      this.entries.delete(signature);
      this.free(entry);
    }
  }

  release(entries: ReadonlySet<Entry>): void {
    this.runs.delete(entries);
  }

  get<Value>(node: Node<Value>): Value {
    if (isHeld(node)) {
      if (this.recent.delete(node.entry)) this.recent.add(node.entry);
      return node.entry.value as Value;
    }
    let value;
    for (const done of this.evaluate([node])) value = done.entry.value;
    return value as Value;
  }

  /** The targets, and those of their ancestors that must be computed for them, in order. */
  plan(targets: readonly Node[]): Node[] {
    const found = new Set(targets);
    for (const node of found) if (!isHeld(node)) for (const input of node.inputs) if (!isHeld(input)) found.add(input);
    return [...found].sort((a, b) => a.rank - b.rank);
  }

  /**
   * Yields each target, and each node that is computed on the way, while it and what it was computed from are held.
   * A value stays until its last use, so nothing is computed twice.
   */
  *evaluate(targets: readonly Node[]): Generator<Node, void, void> {
    const pending = this.plan(targets).map((node) => (isHeld(node) ? [node] : [node, ...node.inputs]));
    const pin = (nodes: readonly Node[], change: number): void => nodes.forEach(({ entry }) => (entry.pins += change));
    for (const nodes of pending) pin(nodes, 1);
    let next = 0;
    try {
      for (; next < pending.length; next++) {
        const node = pending[next]![0]!;
        if (!isHeld(node)) this.compute(node);
        yield node;
        pin(pending[next]!, -1);
      }
    } finally {
      for (const nodes of pending.slice(next)) pin(nodes, -1);
    }
  }

  private compute({ entry, owner, compute }: Node): void {
    const { value, bytes, isPrivate } = compute();
    this.computations++;
    this.free(entry);
    Object.assign(entry, { value, bytes, owner: isPrivate ? owner : undefined });
    this.bytes += bytes;
    if (bytes > 0) this.recent.add(entry);
    for (const oldest of this.recent) {
      if (this.bytes <= this.capacity) break;
      if (oldest.pins > 0) continue;
      this.free(oldest);
      this.hasFreed = true;
    }
  }

  private free(entry: Entry): void {
    this.recent.delete(entry);
    this.bytes -= entry.bytes;
    [entry.value, entry.bytes] = [undefined, 0];
  }
}
