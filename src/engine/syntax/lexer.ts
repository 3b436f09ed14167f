// MLIR's tokens. The lexer holds one token at a time and allocates nothing for it.

type Punctuation = '(' | ')' | '{' | '}' | '[' | ']' | '<' | '>' | ',' | ':' | '=' | '+' | '-' | '*' | '?' | '|' | '/';

export type TokenKind =
  | Punctuation
  | '->'
  | '...'
  | '{-#'
  | '#-}'
  | 'bare-id'
  | 'percent-id'
  | 'hash-id'
  | 'bang-id'
  | 'caret-id'
  | 'at-id'
  | 'integer-literal'
  | 'float-literal'
  | 'string-literal'
  | 'bad-token'
  | 'end-of-input';

const code = (character: string): number => character.charCodeAt(0);
const [NEWLINE, RETURN, QUOTE, BACKSLASH, SLASH, DOT] = Array.from('\n\r"\\/.', code);
const [MINUS, PLUS, ZERO, LOWER_X, LOWER_E, AT, GREATER, HASH, LEFT_BRACE] = Array.from('-+0xe@>#{', code);
const BYTE_ORDER_MARK = 0xfeff;
/** The time to convert one grows faster than its length. */
const LONGEST_INTEGER = 10_000;
const LOWER_CASE_BIT = 0x20;

const [SPACE, DIGIT, HEX, NAME_START, NAME_PART, SUFFIX_PART] = [1, 2, 4, 8, 16, 32];
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const CLASSES = new Uint8Array(2 ** 16);
for (const [characters, flags] of [
  [` \t\n\r\0${String.fromCharCode(BYTE_ORDER_MARK)}`, SPACE],
  ['0123456789', DIGIT | HEX | NAME_PART | SUFFIX_PART],
  ['abcdefABCDEF', HEX],
  [`${LETTERS}_`, NAME_START | NAME_PART | SUFFIX_PART],
  ['$.', NAME_PART | SUFFIX_PART],
  ['-', SUFFIX_PART],
] as const) {
  for (const character of characters) CLASSES[code(character)]! |= flags;
}

const PUNCTUATION = Array.from({ length: 128 }, (_, i) => {
  const character = String.fromCharCode(i);
  return '(){}[]<>,:=+-*?|/'.includes(character) ? (character as Punctuation) : undefined;
});

const SIGILS = new Map<number, readonly [kind: TokenKind, complaint: string]>([
  [code('%'), ['percent-id', 'invalid SSA name']],
  [code('#'), ['hash-id', 'invalid attribute name']],
  [code('!'), ['bang-id', 'invalid type identifier']],
  [code('^'), ['caret-id', 'invalid block name']],
]);

export class Lexer {
  kind: TokenKind = 'end-of-input';
  start = 0;
  end = 0;
  /** Where the token before this one ended. */
  previousEnd = 0;
  /** For a bad token: upstream's words, and the offset that they point at. */
  complaint = { message: '', at: 0 };

  /** Reads `source` from `first` up to `limit`. */
  constructor(
    readonly source: string,
    readonly first = 0,
    readonly limit = source.length,
  ) {
    this.seek(first);
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** Makes the first token at or after `offset` the current one. */
  seek(offset: number): void {
    this.end = offset;
    this.next();
  }

  next(): void {
    this.previousEnd = this.end;
    const start = this.skipBlanks(this.end);
    this.start = start;
    this.end = Math.min(start + 1, this.limit);
    this.kind = start < this.limit ? this.scan(start) : 'end-of-input';
  }

  /** The code unit at an offset, or 0 past the limit. */
  codeAt(offset: number): number {
    return offset < this.limit ? this.source.charCodeAt(offset) : 0;
  }

  private has(offset: number, flag: number): boolean {
    return offset < this.limit && (CLASSES[this.source.charCodeAt(offset)]! & flag) !== 0;
  }

  private skipAll(offset: number, flag: number): number {
    const { source, limit } = this;
    while (offset < limit && (CLASSES[source.charCodeAt(offset)]! & flag) !== 0) offset++;
    return offset;
  }

  private skipBlanks(offset: number): number {
    for (;;) {
      offset = this.skipAll(offset, SPACE);
      if (this.codeAt(offset) !== SLASH || this.codeAt(offset + 1) !== SLASH) return offset;
      while (offset < this.limit && this.codeAt(offset) !== NEWLINE && this.codeAt(offset) !== RETURN) offset++;
    }
  }

  private token(kind: TokenKind, end: number): TokenKind {
    this.end = end;
    return kind;
  }

  private bad(message: string, at: number, end = at + 1): TokenKind {
    this.complaint = { message, at };
    return this.token('bad-token', Math.min(end, this.limit));
  }

  private scan(start: number): TokenKind {
    const lead = this.source.charCodeAt(start);
    if (CLASSES[lead]! & NAME_START) return this.token('bare-id', this.skipAll(start + 1, NAME_PART));
    if (CLASSES[lead]! & DIGIT) return this.scanNumber(start);
    const second = this.codeAt(start + 1);
    if (lead === MINUS && second === GREATER) return this.token('->', start + 2);
    if (second === MINUS) {
      if (lead === LEFT_BRACE && this.codeAt(start + 2) === HASH) return this.token('{-#', start + 3);
      if (lead === HASH && this.source.startsWith('}', start + 2)) return this.token('#-}', start + 3);
    }
    const punctuation = lead < PUNCTUATION.length ? PUNCTUATION[lead] : undefined;
    if (punctuation) return punctuation;
    const sigil = SIGILS.get(lead);
    if (sigil) {
      const end = this.skipAll(start + 1, this.has(start + 1, DIGIT) ? DIGIT : SUFFIX_PART);
      return end > start + 1 ? this.token(sigil[0], end) : this.bad(sigil[1], start);
    }
    if (lead === QUOTE) return this.scanString(start + 1, 'string-literal');
    if (lead === AT) {
      if (second === QUOTE) return this.scanString(start + 2, 'at-id');
      if (this.has(start + 1, NAME_START)) return this.token('at-id', this.skipAll(start + 2, NAME_PART));
      return this.bad("@ identifier expected to start with letter or '_'", start + 1, start + 1);
    }
    if (lead !== DOT) return this.bad('unexpected character', start);
    if (second === DOT && this.codeAt(start + 2) === DOT) return this.token('...', start + 3);
    return this.bad('expected three consecutive dots for an ellipsis', start + 1, start + 1);
  }

  private integer(start: number, end: number): TokenKind {
    if (end - start <= LONGEST_INTEGER) return this.token('integer-literal', end);
    return this.bad(`this integer is past the limit of ${LONGEST_INTEGER} digits`, start, end);
  }

  private scanNumber(start: number): TokenKind {
    if (this.codeAt(start) === ZERO && this.codeAt(start + 1) === LOWER_X && this.has(start + 2, HEX)) {
      return this.integer(start, this.skipAll(start + 2, HEX));
    }
    const whole = this.skipAll(start, DIGIT);
    if (this.codeAt(whole) !== DOT) return this.integer(start, whole);
    const fraction = this.skipAll(whole + 1, DIGIT);
    if ((this.codeAt(fraction) | LOWER_CASE_BIT) !== LOWER_E) return this.token('float-literal', fraction);
    const sign = this.codeAt(fraction + 1);
    const power = fraction + (sign === MINUS || sign === PLUS ? 2 : 1);
    return this.token('float-literal', this.has(power, DIGIT) ? this.skipAll(power, DIGIT) : fraction);
  }

  private scanString(offset: number, kind: TokenKind): TokenKind {
    for (; ; offset++) {
      const unit = this.codeAt(offset);
      if (unit === QUOTE) return this.token(kind, offset + 1);
      if (offset >= this.limit || (unit >= NEWLINE! && unit < RETURN!)) {
        return this.bad(`expected '"' in string literal`, offset, offset);
      }
      if (unit !== BACKSLASH) continue;
      if (this.has(offset + 1, HEX) && this.has(offset + 2, HEX)) offset += 2;
      else if ('"\\nt'.includes(String.fromCharCode(this.codeAt(offset + 1)))) offset++;
      else return this.bad('unknown escape in string literal', offset);
    }
  }
}
