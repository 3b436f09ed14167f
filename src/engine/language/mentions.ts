// The value, alias or symbol that a name in the text stands for.
import { lookUpSymbol, touches, valuesDefinedBy } from '../ir';
import type { Span, Value } from '../ir';
import type { Alias } from '../syntax';
import { pieceAt, writtenOps } from './parsed-text';
import type { ParsedText } from './parsed-text';

type Mention = { readonly span: Span; readonly definition: Span } & (
  | { readonly kind: 'value'; readonly value: Value }
  | { readonly kind: 'alias'; readonly alias: Alias }
  | { readonly kind: 'symbol' }
);

export function mentionAt(text: ParsedText, offset: number): Mention | undefined {
  const piece = pieceAt(text, offset);
  const { uses, aliases, symbols } = piece.index;
  const isHere = ({ span }: { readonly span: Span }): boolean => touches(span, offset);

  const use = uses.find(isHere);
  const value =
    use?.value ??
    writtenOps(piece)
      .flatMap(valuesDefinedBy)
      .find((defined) => defined.name !== '' && isHere(defined));
  if (value) return { kind: 'value', value, span: (use ?? value).span, definition: value.span };

  for (const alias of aliases.values()) {
    const span = [alias.span, ...alias.uses].find((written) => touches(written, offset));
    if (span) return { kind: 'alias', alias, span, definition: alias.span };
  }

  const symbol = symbols.find(isHere);
  const target = symbol?.op && lookUpSymbol(symbol.op, symbol.name);
  const defined = symbol?.defines ? symbol : symbols.find(({ op, defines }) => defines && op === target);
  return symbol && defined && { kind: 'symbol', span: symbol.span, definition: defined.span };
}
