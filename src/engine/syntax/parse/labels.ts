import type { Block, Span } from '../../ir';
import { ParseFailure, parseError } from './cursor';

/** The named blocks of one region. */
export class Labels {
  private readonly blocks = new Map<string, { block: Block; awaitedAt: Span | undefined }>();

  refer(label: string, span?: Span): Block {
    const entry = this.blocks.get(label) ?? {
      block: { arguments: [], operations: [], parent: undefined },
      awaitedAt: span,
    };
    this.blocks.set(label, entry);
    return entry.block;
  }

  /** Undefined if the label is taken. */
  define(label: string): Block | undefined {
    const entry = this.blocks.get(label);
    if (!entry) return this.refer(label);
    if (!entry.awaitedAt) return undefined;
    entry.awaitedAt = undefined;
    return entry.block;
  }

  finish(): void {
    const missing = [...this.blocks.values()].flatMap(({ awaitedAt }) => awaitedAt ?? []);
    if (missing.length > 0)
      throw new ParseFailure(missing.map((span) => parseError('reference to an undefined block', span)));
  }
}
