// String literals and names, which MLIR escapes byte by byte in UTF-8.

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t' };

function decodeBytes(escaped: string): string {
  try {
    return decodeURIComponent(escaped.replaceAll('\\', '%'));
  } catch {
    // Bytes that are no UTF-8 are kept as lone surrogates, so that they print as they were written.
    return escaped.replace(/\\(..)/g, (_, hex: string) => {
      const byte = parseInt(hex, 16);
      return String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte);
    });
  }
}

/** The value of a string literal, given with its quotes. */
export function unquote(literal: string): string {
  const body = literal.slice(1, -1);
  if (!body.includes('\\')) return body;
  return body.replace(/(?:\\[0-9a-fA-F]{2})+|\\(.)/g, (escape, letter?: string) =>
    letter === undefined ? decodeBytes(escape) : (ESCAPES[letter] ?? letter),
  );
}

function escapeCharacter(character: string): string {
  if (character === '\\') return '\\\\';
  const point = character.codePointAt(0)!;
  const isByte = point < 0x80 || (point >= 0xd800 && point < 0xe000);
  if (!isByte) return encodeURIComponent(character).replaceAll('%', '\\');
  return `\\${(point & 0xff).toString(16).toUpperCase().padStart(2, '0')}`;
}

export const quote = (text: string): string => `"${text.replace(/[^ -~]|["\\]/gu, escapeCharacter)}"`;

/** Bare where the lexer would read it as one identifier. */
export const quoteUnlessBare = (name: string): string => (/^[a-zA-Z_][\w$.]*$/.test(name) ? name : quote(name));
