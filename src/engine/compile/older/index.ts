// Rewrites text in the spellings of LLVM 15 to 21, and remembers where each place of the new text came from.
import { valuesDefinedBy, walk } from '../../ir';
import type { Diagnostic, Operation, Span, TextEdit } from '../../ir';
import type { Registry, Release } from '../../opdef';
import { Lexer, parseModule } from '../../syntax';
import { Additions, Draft, NoEquivalent } from './draft';
import { editsOf } from './op-edits';
import type { Edit } from './op-edits';
import { MISREAD, OP_SPELLINGS, RETIRED_OPS, TEXT_SPELLINGS, TODAYS_CONSTANT } from './spellings';
import type { OpSpelling } from './spellings';

/** What is older about a text. Its offsets are those of the user's text. */
export interface OlderSpelling {
  /** Where the name of each op that changes starts. */
  readonly places: ReadonlySet<number>;
  /** The spellings that were found, those that leave no doubt first. */
  readonly spellings: readonly string[];
  /** Each of them could also be a slip in today's text. */
  readonly isAmbiguous: boolean;
}

export interface Upgrade extends OlderSpelling {
  /** With attributes in braces, which `anySpelling` reads in every release. */
  readonly text: string;
  /** The offset in the user's text for one in the new text. What was added lies where its op starts. */
  readonly originOf: (offset: number) => number;
  /** The ops that today's TOSA cannot express, which stay as they are. */
  readonly refusals: readonly Diagnostic[];
}

type Edited = Pick<Upgrade, 'text' | 'originOf'>;
type Note = (offset: number, spelling: Pick<OpSpelling, 'what' | 'isAmbiguous'>) => void;

function edit({ text: source, originOf }: Edited, edits: readonly Edit[]): Edited {
  const sorted = edits.toSorted((a, b) => a.span.start - b.span.start);
  const starts: number[] = [];
  let [text, copied] = ['', 0];
  for (const { span, text: own } of sorted) {
    starts.push(text.length + span.start - copied);
    text += source.slice(copied, span.start) + own;
    copied = span.end;
  }
  const before = (offset: number): number => {
    let low = 0;
    for (let high = starts.length; low < high;) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    const last = sorted[low - 1];
    if (!last) return offset;
    const past = offset - starts[low - 1]! - last.text.length;
    return past < 0 ? (last.origin ?? last.span.start) : last.span.end + past;
  };
  return { text: text + source.slice(copied), originOf: (offset) => originOf(before(offset)) };
}

const TEXT_SPELLING_OF = new Map(TEXT_SPELLINGS.map((spelling) => [spelling.word, spelling]));
const LONGEST_WORD = 40;

function textEdits(source: string, note: Note): TextEdit[] {
  const edits: TextEdit[] = [];
  for (const lexer = new Lexer(source); lexer.kind !== 'end-of-input'; lexer.next()) {
    const { kind, start, end } = lexer;
    if ((kind !== 'bare-id' && kind !== 'string-literal') || end - start > LONGEST_WORD) continue;
    const isQuoted = kind === 'string-literal';
    const spelling = TEXT_SPELLING_OF.get(isQuoted ? lexer.text.slice(1, -1) : lexer.text);
    if (!spelling || (isQuoted && source[end] !== '(')) continue;
    if (spelling.rest) spelling.rest.lastIndex = end;
    const [rest, ...groups] = spelling.rest ? (spelling.rest.exec(source) ?? []) : [''];
    const text = rest === undefined ? undefined : spelling.write(groups, isQuoted);
    if (text === undefined) continue;
    // Where the new text only adds to the old, the op's name and operand keep their places.
    const old = source.slice(start, end + rest!.length);
    const kept = text.startsWith(old) ? old.length : 0;
    edits.push({ span: { start: start + kept, end: start + old.length }, text: text.slice(kept) });
    note(start, spelling);
    lexer.end = start + old.length;
  }
  return edits;
}

const OP_SPELLINGS_OF = new Map(
  OP_SPELLINGS.flatMap(({ ops }) => ops).map((name) => [name, OP_SPELLINGS.filter(({ ops }) => ops.includes(name))]),
);

const withRetiredOps = (ops: Registry): Registry =>
  new Map([...ops, ...Array.from(RETIRED_OPS, ([name, like]) => [name, { ...ops.get(like)!, name }] as const)]);

function opEdits(
  source: string,
  release: Release,
  note: Note,
  onRefusal: (op: Operation, reason: string) => void,
): Edit[] {
  const ops = withRetiredOps(release.ops);
  const lenience = { anySpelling: true, allowUnregistered: true, holes: true, keepAttributes: true };
  const { module, index } = parseModule(
    source,
    { start: 0, end: source.length },
    { ops, rules: release.rules, ...lenience },
  );
  const [additions, lineBreak] = [new Additions(source), /\r\n?|\n/.exec(source)?.[0] ?? '\n'];
  const edits: Edit[] = [];
  walk(module, (op) => {
    const [spellings, written] = [OP_SPELLINGS_OF.get(op.name), index.ops.get(op)];
    if (!spellings || !written || op.regions.length > 0 || written.types.length < op.operands.length) return;
    const { syntax } = ops.get(op.name)!;
    const takesBareEnums =
      source[op.nameSpan.start] !== '"' && syntax.kind === 'functional' && syntax.bareEnums === true;
    const location = /^\)?(\s+loc\(.*)$/s.exec(source.slice(written.types.at(-1)?.span.end, op.span.end))?.[1] ?? '';
    const draft = new Draft(op, takesBareEnums, location, additions);
    const untouched = draft.state;
    for (const spelling of spellings) {
      if (draft.operands.length < spelling.leastOperands || (spelling.leastOperands > 0 && op.results.length !== 1))
        continue;
      const { state } = draft;
      try {
        spelling.upgrade(draft);
      } catch (error) {
        if (!(error instanceof NoEquivalent)) throw error;
        note(op.nameSpan.start, spelling);
        return onRefusal(op, error.message);
      }
      if (draft.state !== state) note(op.nameSpan.start, spelling);
    }
    if (draft.state === untouched) return;
    draft.shareConstants();
    edits.push(...editsOf(source, draft, written, lineBreak));
  });
  return edits;
}

export function upgradeText(source: string, { start, end }: Span, release: Release): Upgrade {
  const [places, telling, ambiguous] = [new Set<number>(), new Set<string>(), new Set<string>()];
  const noteIn =
    ({ originOf }: Edited): Note =>
    (offset, { what, isAmbiguous }) => {
      places.add(originOf(offset));
      (isAmbiguous ? ambiguous : telling).add(what);
    };
  const written: Edited = { text: source.slice(start, end), originOf: (offset) => start + offset };
  const readable = edit(written, textEdits(written.text, noteIn(written)));
  const refusals: Diagnostic[] = [];
  const edits = opEdits(readable.text, release, noteIn(readable), ({ name, nameSpan }, reason) => {
    const span = { start: readable.originOf(nameSpan.start), end: readable.originOf(nameSpan.end) };
    refusals.push({ stage: 'verify', span, message: `this older '${name}' cannot be upgraded: ${reason}` });
  });
  return {
    ...edit(readable, edits),
    places,
    spellings: [...telling, ...ambiguous],
    isAmbiguous: telling.size === 0,
    refusals,
  };
}

/** Whether a text that was read as today's is worth reading as older: an op that has changed since was not accepted. */
export function mayBeOlder(text: string, module: Operation, diagnostics: readonly Diagnostic[]): boolean {
  const faulty = new Set(diagnostics.map(({ span }) => span.start));
  let isSuspect = false;
  walk(module, ({ name, nameSpan, damaged, hole }) => {
    if (damaged || hole || faulty.has(nameSpan.start))
      isSuspect ||=
        OP_SPELLINGS_OF.has(name) || TEXT_SPELLING_OF.has(name) || (damaged === true && name === 'arith.constant');
  });
  return isSuspect || MISREAD.test(text);
}

/** An ambiguous spelling alone does not make a text older if the text also has one that only today's releases read. */
export const isOlder = (upgrade: Upgrade, text: string): boolean =>
  upgrade.places.size > 0 && (!upgrade.isAmbiguous || !TODAYS_CONSTANT.test(text));

/** Moves all that was read from the new text to where it came from. */
export function relocate(module: Operation, moved: (span: Span) => Span): void {
  walk(module, (op) => {
    Object.assign(op, { span: moved(op.span), nameSpan: moved(op.nameSpan) });
    for (const value of valuesDefinedBy(op)) Object.assign(value, { span: moved(value.span) });
  });
}
