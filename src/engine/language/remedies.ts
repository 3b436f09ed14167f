// Turns what a check says would mend an error into edits of the text.
import { findAttribute, parentOp } from '../ir';
import type { Operation, Remedy, TextEdit, Value } from '../ir';
import { isGeneric, opAt, pieceAt, textOf, writtenOps } from './parsed-text';
import type { ParsedPiece, ParsedText } from './parsed-text';
import { valuesInScope } from './scope';
import { functionResultSpans, writtenOperands } from './written-types';

interface TextFix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
}

/** The type, written with the aliases that the text has defined by then. */
function withAliases({ index }: ParsedPiece, type: string, offset: number): string {
  return [...index.aliases.values()].reduce((text, { name, value, span }) => {
    if (!name.startsWith('!') || !('text' in value) || span.start > offset) return text;
    if (text === value.text) return name;
    return text.endsWith(`x${value.text}>`) ? `${text.slice(0, -value.text.length - 1)}${name}>` : text;
  }, type);
}

function functionResultEdits(source: string, user: Operation, position: number, type: string): TextEdit[] {
  const func = parentOp(user);
  if (user.name !== 'func.return' || !func || isGeneric(source, func)) return [];
  const span = functionResultSpans(source, func)[position];
  return span ? [{ span, text: type }] : [];
}

/** An op that uses a value repeats its type, and a function that returns it does too. */
function retypeOperand(source: string, user: Operation, position: number, type: string): TextEdit[] {
  const span = writtenOperands(source, user)[position]?.type;
  return span ? [{ span, text: type }, ...functionResultEdits(source, user, position, type)] : [];
}

function retypeUses(source: string, piece: ParsedPiece, value: Value, type: string): TextEdit[] {
  return writtenOps(piece).flatMap((user) =>
    user.operands.flatMap((operand, position) =>
      operand === value ? retypeOperand(source, user, position, type) : [],
    ),
  );
}

/** For a use that gives a value another type than its definition does. */
function repeatType({ source, release }: ParsedText, piece: ParsedPiece, user: Operation, offset: number): TextFix[] {
  const operands = user.regions.length === 0 ? writtenOperands(source, user) : [];
  const position = operands.findIndex(({ name }) => name.start === offset);
  if (position < 0) return [];
  const [name, written] = [operands[position]!.name, operands[position]!.type].map((span) => textOf(source, span));
  const value = valuesInScope(piece.module, user.span.start, release.ops).find((candidate) => candidate.name === name);
  if (!value || value.definingOp?.damaged) return [];
  const type = withAliases(piece, value.type.text, offset);
  if (written === type || written === value.type.text) return [];
  return [{ title: `Use ${name} as ${type}`, edits: retypeOperand(source, user, position, type) }];
}

function retypeResult(source: string, piece: ParsedPiece, op: Operation, position: number, wanted: string): TextFix[] {
  const [span, value] = [piece.index.ops.get(op)?.resultTypes[position], op.results[position]];
  if (!span || !value || value.type.text === wanted) return [];
  const text = withAliases(piece, wanted, span.start);
  return [{ title: `Make the result ${text}`, edits: [{ span, text }, ...retypeUses(source, piece, value, text)] }];
}

function changeCase(source: string, piece: ParsedPiece, op: Operation, name: string, wanted: string): TextFix[] {
  const span = piece.index.ops.get(op)?.attributes.find((written) => written.name === name)?.valueSpan;
  const attribute = findAttribute(op, name, 'enum');
  if (!span || !attribute) return [];
  const [written, present] = [textOf(source, span), attribute.cases.join()];
  const text = written.includes(present) ? written.replace(present, wanted) : `#${attribute.name}<${wanted}>`;
  return [{ title: `Use ${wanted}`, edits: [{ span, text }] }];
}

/** For a `return` that gives other types than its function declares. */
function declareReturned(source: string, piece: ParsedPiece, op: Operation): TextFix[] {
  const func = parentOp(op);
  const declared = func && findAttribute(func, 'function_type', 'type')?.type;
  if (declared?.kind !== 'function' || declared.results.length !== op.operands.length) return [];
  const edits = op.operands.flatMap(({ type, definingOp }, position) =>
    definingOp?.damaged || type.text === declared.results[position]!.text
      ? []
      : functionResultEdits(source, op, position, withAliases(piece, type.text, op.span.start)),
  );
  return edits.length > 0
    ? [{ title: `Make the function return ${edits.map(({ text }) => text).join(', ')}`, edits }]
    : [];
}

/** For an error that is reported at `offset`. */
export function textFixes(text: ParsedText, offset: number, remedies: readonly Remedy[]): TextFix[] {
  const { source } = text;
  const piece = pieceAt(text, offset);
  const op = opAt(piece, offset);
  const fixes = remedies.flatMap((remedy): TextFix[] => {
    if (remedy.kind === 'edit') return [{ title: remedy.title, edits: remedy.edits }];
    if (!op) return [];
    return remedy.kind === 'result-type'
      ? retypeResult(source, piece, op, remedy.position, remedy.type)
      : changeCase(source, piece, op, remedy.attribute, remedy.enumCase);
  });
  if (!op || fixes.length > 0) return fixes;
  const isAtReturn = op.name === 'func.return' && !op.damaged && offset === op.nameSpan.start;
  return isAtReturn ? declareReturned(source, piece, op) : repeatType(text, piece, op, offset);
}
