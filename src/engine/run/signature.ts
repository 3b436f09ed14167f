// What an op computes, as a string: equal for two ops only if they give the same results from the same inputs.
// Names and places in the text are left out, so that an edit elsewhere does not change it.
import { findCallee } from '../interpreter';
import type { Environment } from '../interpreter';
import { childOps, parentOp, valuesDefinedBy, walk } from '../ir';
import type { Operation, Value } from '../ir';

const CHARACTERS_AT_ONCE = 2 ** 12;

function bytesAsText({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = '';
  for (let at = 0; at < bytes.length; at += CHARACTERS_AT_ONCE)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHARACTERS_AT_ONCE)) as string;
  return text;
}

/** Any plain data, attributes included. Each string carries its length, so no two different values read alike. */
export function fingerprintOf(value: unknown): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value as number);
  if (ArrayBuffer.isView(value)) return fingerprintOf(bytesAsText(value));
  if (Array.isArray(value) || value instanceof Map) return `[${Array.from<unknown>(value).map(fingerprintOf).join()}]`;
  const fields = value as Record<string, unknown>;
  const isType = typeof fields.text === 'string' && typeof fields.kind === 'string' && fields.kind !== 'opaque';
  if (isType) return fingerprintOf(fields.text);
  // A large constant goes by the name of its data, which is then neither read nor generated.
  const keys = Object.keys(fields).filter((key) => key !== 'codes' || fields.contentKey === undefined);
  return `{${keys.map((key) => `${key}:${fingerprintOf(fields[key])}`).join()}}`;
}

/** Values are numbered as they first appear, starting with `inputs`. */
function structureOf(root: Operation, inputs: readonly Value[]): string {
  const numbers = new Map(inputs.map((value, i) => [value, i]));
  const parts: string[] = [];
  walk(root, (op) => {
    const defined = valuesDefinedBy(op);
    for (const value of defined) numbers.set(value, numbers.size);
    const blocks = op.regions.map((region) =>
      region.blocks.map((block) => [block.arguments.length, block.operations.length]),
    );
    const operands = op.operands.map((operand) => numbers.get(operand));
    parts.push(fingerprintOf([op.name, operands, op.attributes, defined.map(({ type }) => type), blocks]));
  });
  return parts.join();
}

export interface OpSignature {
  readonly text: string;
  readonly usesVariables: boolean;
}

export class Signatures {
  private readonly numbers = new Map<Operation, number>();

  /** `numberOf` gives equal strings equal numbers, which keeps a function that is called often from being repeated. */
  constructor(
    private readonly environment: Environment,
    private readonly numberOf: (signature: string) => number,
  ) {}

  private ofDeclaration(op: Operation): number {
    const number = this.numbers.get(op) ?? this.numberOf(`${this.environment.isSound(op)} ${structureOf(op, [])}`);
    this.numbers.set(op, number);
    return number;
  }

  /** Covers the functions that the op may call, and the variables that it may use. */
  of(root: Operation, inputs: readonly Value[]): OpSignature {
    const [reached, declarations] = [new Set([root]), new Set<Operation>()];
    const called: (number | undefined)[] = [];
    let usesVariables = false;
    let sums = '';
    for (const outer of reached) {
      walk(outer, (op) => {
        const definition = this.environment.ops.get(op.name);
        const name = definition?.callee?.(op);
        const callee = name === undefined ? undefined : findCallee(op, name);
        if (callee) reached.add(callee);
        if (name !== undefined) called.push(callee && this.ofDeclaration(callee));
        if (definition?.sumsProducts) sums = this.environment.semantics.sums;
        if (!definition?.variableAccess) return;
        usesVariables = true;
        for (const declaration of declarationsAround(op)) declarations.add(declaration);
      });
    }
    const declared = [...declarations].map((declaration) => this.ofDeclaration(declaration));
    return { text: `${structureOf(root, inputs)} ${called.join()} ${declared.join()} ${sums}`, usesVariables };
  }
}

const declarationsByModule = new WeakMap<Operation, readonly Operation[]>();

/** What the modules around an op hold besides functions and other modules. */
function declarationsAround(op: Operation): readonly Operation[] {
  const outer = parentOp(op);
  if (!outer) return [];
  let found = declarationsByModule.get(outer);
  if (!found) {
    const own = childOps(outer).filter((child) => child.regions.length === 0 && child.attributes.has('sym_name'));
    declarationsByModule.set(outer, (found = [...own, ...declarationsAround(outer)]));
  }
  return found;
}
