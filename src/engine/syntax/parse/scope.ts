// Which value a name stands for. As upstream, a name may be used before it is defined, and none may be shadowed.
import { quoted, walk } from '../../ir';
import type { Diagnostic, Operation, Span, Type, Value } from '../../ir';
import type { ValueName } from '../../opdef';
import { ParseFailure, parseError } from './cursor';
import type { Cursor } from './cursor';

/** The type of a result of an op that could not be read. */
export const UNKNOWN_TYPE: Type = { kind: 'opaque', text: '<<unknown>>' };

interface ForwardUse {
  readonly op: Operation;
  readonly span: Span;
}

interface ForwardReference {
  readonly placeholder: Value;
  readonly uses: ForwardUse[];
}

/** `%a#0` and `%a` are one value. */
const keyOf = (name: string): string =>
  name[name.length - 2] === '#' && name.endsWith('0') ? name.slice(0, -2) : name;
const baseOf = (name: string): string => name.split('#')[0]!;

export class Scopes {
  private readonly values = new Map<string, Value>();
  private readonly forward = new Map<string, ForwardReference>();
  /** The names defined in the open regions, outermost first. */
  private readonly defined: string[] = [];

  /** Values whose types are only guessed from a hole's text. The first op that states one decides. */
  private readonly guessed = new Set<Value>();

  constructor(private readonly cursor: Cursor) {}

  /** A mark to hand to `close` when the region ends. */
  open(): number {
    return this.defined.length;
  }

  close(mark: number): void {
    if (mark === 0) {
      this.values.clear();
      this.defined.length = 0;
    }
    while (this.defined.length > mark) this.values.delete(this.defined.pop()!);
  }

  /** Where a name was defined or first used, if it is taken. */
  placeOf(name: string): Span | undefined {
    return (this.values.get(name) ?? this.forward.get(name)?.placeholder)?.span;
  }

  isDefined(name: string): boolean {
    return this.values.has(keyOf(name));
  }

  use(op: Operation, { name, span }: ValueName, type: Type): Value {
    const key = keyOf(name);
    const value = this.values.get(key);
    if (!value) return this.useForward(op, key, span, type);
    this.noteUse(value, span);
    this.settle(value, type);
    if (value.definingOp?.damaged) op.damaged = true;
    else if (value.type !== type) this.checkType(value, span, type, `${value.name} is defined as ${value.type.text}`);
    return value;
  }

  /** For an op that does not state the operand's type. */
  useUntyped(op: Operation, { name, span }: ValueName, guess: Type): Value {
    const key = keyOf(name);
    const value = this.values.get(key);
    if (value) {
      this.noteUse(value, span);
      if (value.definingOp?.damaged) op.damaged = true;
      return value;
    }
    const earlier = this.forward.get(key);
    earlier?.uses.push({ op, span });
    return earlier?.placeholder ?? this.guess(this.useForward(op, key, span, guess));
  }

  guess(value: Value): Value {
    this.guessed.add(value);
    return value;
  }

  private settle(value: Value, type: Type): void {
    if (this.guessed.size > 0 && this.guessed.delete(value)) Object.assign(value, { type });
  }

  private noteUse(value: Value, span: Span): void {
    if (!this.cursor.options.skipSpans) this.cursor.index.uses.push({ value, span });
  }

  private checkType(value: Value, span: Span, type: Type, history: string): void {
    if (value.type.text === type.text) return;
    const error = parseError(
      `use of value '${baseOf(value.name)}' expects different type than prior uses: ${quoted(type)} vs ${quoted(value.type)}`,
      span,
      {
        notes: [{ span: value.span, message: 'prior use here' }],
        help: `${history}, but this op's signature says ${type.text}.`,
      },
    );
    if (!this.cursor.options.keepMistypedOps) throw new ParseFailure([error]);
    this.cursor.report([error]);
  }

  private useForward(op: Operation, key: string, span: Span, type: Type): Value {
    const first = this.values.get(baseOf(key));
    if (first?.definingOp?.damaged) throw new ParseFailure([]);
    if (first) this.cursor.fail('reference to invalid result number', span);
    const placeholder = { name: key, type, span, definingOp: undefined, position: 0 };
    const reference = this.forward.get(key) ?? { placeholder, uses: [] };
    this.forward.set(key, reference);
    this.settle(reference.placeholder, type);
    this.checkType(reference.placeholder, span, type, `${key} is not defined yet, and was first used as another type`);
    reference.uses.push({ op, span });
    return reference.placeholder;
  }

  define(value: Value): void {
    const key = keyOf(value.name);
    const earlier = this.values.get(key);
    if (earlier) {
      this.cursor.fail(`redefinition of SSA value '${baseOf(key)}'`, value.span, {
        notes: [{ span: earlier.span, message: 'previously defined here' }],
        help: 'A value is assigned once; give this one another name.',
      });
    }
    this.values.set(key, value);
    this.defined.push(key);
    if (this.forward.size > 0) this.resolveForward(key, value);
  }

  /** For a result of an op that could not be read. It takes the name even if that is in use, so that its users are silent. */
  defineUnread(value: Value): void {
    if (this.isDefined(value.name)) this.values.set(keyOf(value.name), value);
    else this.define(value);
  }

  private resolveForward(key: string, value: Value): void {
    const { placeholder, uses } = this.forward.get(key) ?? {};
    if (!placeholder || !uses) return;
    this.forward.delete(key);
    this.settle(placeholder, value.type);
    this.settle(value, placeholder.type);
    const clashes = !value.definingOp?.damaged && placeholder.type.text !== value.type.text;
    if (clashes) {
      const name = key.includes('#') ? key : `${key}#0`;
      this.cursor.report([
        parseError(`definition of SSA value '${name}' has type ${quoted(value.type)}`, value.span, {
          notes: [{ span: placeholder.span, message: `previously used here with type ${quoted(placeholder.type)}` }],
          help: `${key} is used further up, where it is not defined.`,
        }),
      ]);
    }
    for (const { op, span } of uses) {
      if (clashes || value.definingOp?.damaged) op.damaged = true;
      if (clashes) continue;
      op.operands = op.operands.map((operand) => (operand === placeholder ? value : operand));
      this.noteUse(value, span);
    }
  }

  /** Gives up on a name that was used and never defined, so that it can be defined afresh. */
  abandon(name: string): Diagnostic[] {
    const reference = this.forward.get(name);
    if (!reference) return [];
    this.forward.delete(name);
    for (const { op } of reference.uses) op.damaged = true;
    const help = `Nothing here defines ${name}.`;
    return [parseError('use of undeclared SSA value name', reference.placeholder.span, { help })];
  }

  /** Reports the names that were never defined, and passes damage on to the ops that depend on them. */
  finish(module: Operation): void {
    const undeclared = [...this.forward.keys()].flatMap((name) => this.abandon(name));
    this.cursor.report(undeclared.sort((a, b) => a.span.start - b.span.start));
    if (this.cursor.diagnostics.length === 0) return;
    walk(module, (op) => {
      if (op.operands.some(({ definingOp }) => definingOp?.damaged)) op.damaged = true;
    });
  }
}
