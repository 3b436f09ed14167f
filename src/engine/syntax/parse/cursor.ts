import { LIMITS } from '../../ir';
import type { Diagnostic, LiftedConstants, Operation, Span, Type } from '../../ir';
import type { Release, Rules } from '../../opdef';
import { Lexer } from '../lexer';
import type { TokenKind } from '../lexer';
import { SourceIndex } from '../source-index';
import { unquote } from '../strings';
import type { PendingResource } from './resources';

export interface ParseOptions extends Pick<Release, 'ops' | 'absentOps' | 'rules'> {
  /** `--allow-unregistered-dialect` */
  readonly allowUnregistered?: boolean;
  /** Read unknown ops as holes, and accept the types and attributes of any dialect. */
  readonly holes?: boolean;
  /** Read the op spellings and the types of every release. */
  readonly anySpelling?: boolean;
  /** Report an op that misstates the type of an operand, but keep it, so that an editor can mend it. */
  readonly keepMistypedOps?: boolean;
  /** Keep every attribute of an op as it is written, whatever the op takes today. */
  readonly keepAttributes?: boolean;
  /** Leave ops and the uses of values out of the index. Only an editor needs them. */
  readonly skipSpans?: boolean;
  /** Without its data, a lifted constant is checked by its size alone and cannot run. */
  readonly constants?: LiftedConstants;
}

export type Advice = Pick<Diagnostic, 'help' | 'notes' | 'remedies'>;

/** Unwinds to the op being read, which reports it and recovers. */
export class ParseFailure extends Error {
  /** `fatal` is set where reading on would only repeat the failure. */
  constructor(
    readonly diagnostics: Diagnostic[],
    readonly fatal = false,
  ) {
    super();
  }
}

export const parseError = (message: string, span: Span, advice?: Advice): Diagnostic => ({
  stage: 'parse',
  span,
  message,
  ...advice,
});

const LAST_DIGIT = '9'.charCodeAt(0);
const CLOSERS = { '(': ')', '[': ']', '{': '}', '<': '>' } as const;

const ESCAPE = 0x1b;

function helpForCharacter(unit: number): string | undefined {
  if (unit === ESCAPE) return "This is a terminal's colour code; save the text again without colours.";
  if (unit < 0x80) return undefined;
  return 'Outside strings and comments only ASCII is allowed; look for a typographic quote, dash or space.';
}

/** The lexer, with what every part of the parser shares: errors, lists, and the tables of one parse. */
export class Cursor extends Lexer {
  readonly rules: Rules;
  readonly diagnostics: Diagnostic[] = [];
  readonly index = new SourceIndex();
  readonly typesByText = new Map<string, Type>();
  readonly resources: PendingResource[] = [];
  /** Aliases whose definitions could not be read; their uses fail silently. */
  readonly damagedAliases = new Set<string>();
  /** What was read only because holes are allowed, with where it first stands. */
  readonly unjudged = new Map<string, Span>();
  readonly locationAliasUses: { readonly span: Span; readonly op: Operation | undefined }[] = [];
  /** How long and how deep each alias is when written out. */
  readonly aliasSizes = new Map<string, { length: number; depth: number }>();
  /** The length that aliases have added to the current statement. */
  expansion = 0;
  depth = 0;
  deepest = 0;
  op: Operation | undefined;
  /** What `refuse` puts before a message: upstream names the op only in errors that the op's own parser raises. */
  prefix = '';

  constructor(
    source: string,
    span: Span,
    readonly options: ParseOptions,
  ) {
    super(source, span.start, span.end);
    this.rules = options.rules;
  }

  get span(): Span {
    return { start: this.start, end: this.end };
  }

  /** From an offset to the end of the last token read. */
  spanFrom(start: number): Span {
    return { start, end: Math.max(start, this.previousEnd) };
  }

  /** Whether syntax that depends on a rule is to be read. */
  reads(rule: boolean): boolean {
    return rule || this.options.anySpelling === true;
  }

  /** Records what upstream would emit together. It stops there, so whatever is reported later is ours alone. */
  report(diagnostics: readonly Diagnostic[]): void {
    const beyond = this.diagnostics.length > 0;
    for (const found of diagnostics) this.diagnostics.push(beyond ? { ...found, beyondUpstream: true } : found);
  }

  fail(message: string, span = this.span, advice?: Advice): never {
    if (this.kind !== 'bad-token') throw new ParseFailure([parseError(message, span, advice)]);
    const { at } = this.complaint;
    const help = helpForCharacter(this.codeAt(at));
    const place = { start: at, end: Math.max(at, this.end) };
    throw new ParseFailure([parseError(this.complaint.message, place, help === undefined ? undefined : { help })]);
  }

  refuse(message: string, span = this.span, advice?: Advice): never {
    this.fail(this.prefix + message, span, advice);
  }

  /** For something missing, which upstream reports at the end of the text before this token, comments aside. */
  failMissing(message: string, advice?: Advice): never {
    const lastUnit = this.kind === 'end-of-input' && this.previousEnd === this.limit ? 1 : 0;
    const at = this.previousEnd > this.first ? this.previousEnd - lastUnit : this.start;
    this.fail(message, { start: at, end: at }, advice);
  }

  /** Runs `read`; if that fails, upstream's second error follows the first. */
  failingAlso<Result>(message: string, read: () => Result, span?: Span): Result {
    try {
      return read();
    } catch (failure) {
      if (failure instanceof ParseFailure && failure.diagnostics.length > 0 && !this.at('bad-token')) {
        failure.diagnostics.push(parseError(message, span ?? this.span));
      }
      throw failure;
    }
  }

  /** Whether this punctuation, keyword or kind of token comes next. */
  at(text: TokenKind | (string & {})): boolean {
    if (this.kind === text) return true;
    return this.kind === 'bare-id' && this.end - this.start === text.length && this.source.startsWith(text, this.start);
  }

  accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.next();
    return true;
  }

  expect(text: string, message?: string): void {
    if (this.accept(text)) return;
    if (message === undefined && /^\w/.test(text)) this.refuse(`expected '${text}'`);
    this.failMissing(message ?? `expected '${text}'`);
  }

  /** The current token's text, consuming it. */
  take(): string {
    const { text } = this;
    this.next();
    return text;
  }

  /** To upstream, `i32` is a token of its own kind and no identifier. */
  atIntegerType(): boolean {
    return this.kind === 'bare-id' && this.codeAt(this.end - 1) <= LAST_DIGIT && /^[su]?i\d+$/.test(this.text);
  }

  /** Reads `@name`, and notes it in the index. */
  symbol(defines: boolean): string {
    const { span } = this;
    const written = this.take().slice(1);
    const name = written.startsWith('"') ? unquote(written) : written;
    this.index.symbols.push({ name, span, op: this.op, defines });
    return name;
  }

  /** One or more items with commas between. */
  separated<Item>(read: () => Item): Item[] {
    const items = [read()];
    while (this.accept(',')) items.push(read());
    return items;
  }

  /** Any number of items in brackets. `context` ends upstream's messages, such as ` in operand list`. */
  list<Item>(open: keyof typeof CLOSERS, read: () => Item, context = ''): Item[] {
    const close = CLOSERS[open];
    if (!this.accept(open)) this.failMissing(`expected '${open}'${open === '<' ? ' in angle bracket list' : context}`);
    if (this.accept(close)) return [];
    const items = this.separated(read);
    if (!this.accept(close)) this.failMissing(`expected '${close}'${context}`);
    return items;
  }

  /** Any number of items, and then `close`. */
  listUntil<Item>(close: string, read: () => Item): Item[] {
    if (this.accept(close)) return [];
    const items = this.separated(read);
    this.expect(close, `expected ',' or '${close}'`);
    return items;
  }

  /** Ends the whole parse. */
  failLimit(subject: string, limit: string): never {
    throw new ParseFailure([parseError(`${subject} is past the limit of ${limit}`, this.span)], true);
  }

  /** Counts levels of nesting, which the caller takes off `depth` again. */
  descend(levels = 1): void {
    this.depth += levels;
    if (this.depth <= this.deepest) return;
    if (this.depth > LIMITS.nesting) this.failLimit('nesting', `${LIMITS.nesting} levels`);
    this.deepest = this.depth;
  }
}
