import { childOps, dialectOf, parentOp } from '../ir';
import type { Block, Diagnostic, Operation } from '../ir';
import { adviseOnUnknownOp, diagnosticsOf, firstFinding, withinQuotes } from '../opdef';
import type { Finding, Registry, Release } from '../opdef';
import { findMisuse } from './dominance';
import { checkOp } from './signature';

interface VerifyOptions extends Pick<Release, 'ops' | 'absentOps' | 'rules'> {
  /** Prints an op, for the one message that quotes it. */
  readonly describe: (op: Operation) => string;
}

const dialectsByRegistry = new WeakMap<Registry, ReadonlySet<string>>();

function dialectsOf(ops: Registry): ReadonlySet<string> {
  if (!dialectsByRegistry.has(ops)) dialectsByRegistry.set(ops, new Set([...ops.keys()].map(dialectOf)));
  return dialectsByRegistry.get(ops)!;
}

/**
 * Upstream stops at the first error in each isolated op, such as a function. We follow its order to give the same
 * first errors, and then carry on, marking the rest.
 */
class Verifier {
  readonly diagnostics: Diagnostic[] = [];
  private readonly failedOps = new Set<Operation>();
  private upstreamStopped = false;

  constructor(private readonly options: VerifyOptions) {}

  private report(op: Operation, finding: Finding): void {
    if (finding === undefined) return;
    for (const diagnostic of diagnosticsOf(op, finding, 'verify')) {
      this.diagnostics.push(this.upstreamStopped ? { ...diagnostic, beyondUpstream: true } : diagnostic);
    }
    this.failedOps.add(op);
    this.upstreamStopped = true;
  }

  private isIsolated(op: Operation): boolean {
    return op.regions.length > 0 && this.options.ops.get(op.name)?.isolated === true;
  }

  verifyIsolated(op: Operation): void {
    this.verifyOp(op);
    const misuse = findMisuse(op, this.options.ops);
    if (misuse && !this.failedOps.has(misuse.op)) this.report(misuse.op, misuse.failure);
  }

  private verifyOp(op: Operation): void {
    const { ops, rules } = this.options;
    // The terminator of a hole's region answers to rules that are not known.
    const isExempt = op.hole || (parentOp(op)?.hole && ops.get(op.name)?.terminator && dialectOf(op.name) !== 'func');
    const definition = isExempt ? undefined : ops.get(op.name);
    // What follows from an earlier mistake is not worth a second error.
    const isPoisoned =
      op.damaged ||
      (this.failedOps.size > 0 && op.operands.some(({ definingOp }) => definingOp && this.failedOps.has(definingOp)));
    const errorsBefore = this.diagnostics.length;
    if (definition && !isPoisoned) this.report(op, checkOp(op, definition, rules));
    if (op.regions.length > 0) this.verifyRegions(op);
    if (isPoisoned || isExempt || this.diagnostics.length > errorsBefore) return;
    if (!definition) this.report(op, this.checkUnregistered(op));
    else if (definition.checksAfterRegions.length > 0 && !childOps(op).some((child) => child.damaged)) {
      this.report(
        op,
        firstFinding(definition.checksAfterRegions, (check) => check(op, rules)),
      );
    }
  }

  private verifyRegions(op: Operation): void {
    for (const { blocks } of op.regions) {
      for (const block of blocks) {
        for (const child of block.operations) if (!this.isIsolated(child)) this.verifyOp(child);
        if (!op.damaged && !op.hole && !this.failedOps.has(op)) this.checkTerminator(op, block);
      }
    }
    const stoppedBefore = this.upstreamStopped;
    let stoppedInAny = stoppedBefore;
    for (const child of childOps(op).filter((candidate) => this.isIsolated(candidate))) {
      this.upstreamStopped = stoppedBefore;
      this.verifyIsolated(child);
      stoppedInAny ||= this.upstreamStopped;
    }
    this.upstreamStopped = stoppedInAny;
  }

  private checkTerminator(op: Operation, block: Block): void {
    const { ops, describe } = this.options;
    const mayLackOne = block.parent?.blocks.length === 1 && (ops.get(op.name)?.graphRegions || !ops.has(op.name));
    if (mayLackOne) return;
    const help = `End the block with ${op.name === 'func.func' ? 'return' : `a terminator such as ${dialectOf(op.name)}.yield`}.`;
    const last = block.operations.at(-1);
    if (!last) this.report(op, { bare: true, message: 'empty block: expect at least a terminator', help });
    else if (!last.damaged && !this.failedOps.has(last) && ops.has(last.name) && !ops.get(last.name)?.terminator) {
      this.report(last, { bare: true, message: `block with no terminator, has ${describe(last)}`, help });
    }
  }

  private checkUnregistered({ name, nameSpan }: Operation): Finding {
    const dialect = dialectOf(name);
    if (!dialectsOf(this.options.ops).has(dialect)) return undefined;
    return {
      bare: true,
      message: `unregistered operation '${name}' found in dialect ('${dialect}') that does not allow unknown operations`,
      ...adviseOnUnknownOp(this.options, name, withinQuotes(nameSpan)),
    };
  }
}

export function verifyModule(module: Operation, options: VerifyOptions): Diagnostic[] {
  const verifier = new Verifier(options);
  verifier.verifyIsolated(module);
  return verifier.diagnostics;
}
