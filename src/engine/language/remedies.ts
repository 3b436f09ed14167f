// The edits of the text that would mend an error.
import { parentOp, sameType, signatureOf, symbolNameOf, touches, typesOf } from '../ir';
import type { Diagnostic, Operation, Remedy, TextEdit, Type } from '../ir';
import { printAttribute } from '../syntax';
import { argumentsFix } from './fragments';
import { opAt, pieceAt, textOf } from './parsed-text';
import type { ParsedPiece, ParsedText } from './parsed-text';
import { Retyping, calleeOf, withAliases } from './retype';
import type { InferResults } from './retype';

interface TextFix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
}

interface Fault {
  readonly stage: Diagnostic['stage'];
  readonly offset: number;
  readonly remedies: readonly Remedy[];
}

const changedAmong = (before: readonly Type[], after: readonly Type[]): Type[] =>
  after.filter((type, i) => !sameType(type, before[i] ?? type));

/** What the retyping does to the op that it started from, if anything. */
function describeRetyping(piece: ParsedPiece, op: Operation, retyping: Retyping): string | undefined {
  const [func, callee] = [parentOp(op), calleeOf(op)];
  const print = (types: readonly Type[]): string =>
    types.map((type) => withAliases(piece, type, op.span.start)).join(', ');
  const parameters = callee?.regions[0]?.blocks[0]?.arguments ?? [];
  if (parameters.some((value) => !sameType(value.type, retyping.typeOf(value))))
    return `Make @${symbolNameOf(callee!)} take ${print(parameters.map(retyping.typeOf))}`;
  const results = op.results.map(retyping.typeOf);
  if (changedAmong(typesOf(op.results), results).length > 0)
    return `Make the result${results.length > 1 ? 's' : ''} ${print(results)}`;
  const returned = func ? changedAmong(signatureOf(func)?.results ?? [], retyping.resultTypesOf(func)) : [];
  return returned.length > 0 ? `Make the function return ${print(returned)}` : undefined;
}

/** Makes an op's signature fit its operands, and all that follows fit the op. */
function retype(piece: ParsedPiece, op: Operation, { stage, offset }: Fault, retyping: Retyping): TextFix[] {
  if (stage !== 'parse') {
    const title = offset === op.nameSpan.start && describeRetyping(piece, op, retyping.update(op));
    return title ? [{ title, edits: retyping.edits() }] : [];
  }
  const used = piece.index.uses.find(({ span }) => span.start === offset)?.value;
  const stated = piece.index.ops.get(op)?.operandTypes ?? [];
  if (!used || !op.operands.some((operand, i) => operand === used && !sameType(used.type, stated[i] ?? used.type)))
    return [];
  const edits = retyping.update(op).edits();
  const title = `Use ${used.name} as ${withAliases(piece, used.type, offset)}`;
  return edits.some(({ span }) => touches(op.span, span.start)) ? [{ title, edits }] : [];
}

function changeAttribute(
  source: string,
  piece: ParsedPiece,
  op: Operation,
  remedy: Extract<Remedy, { attribute: string }>,
): TextFix[] {
  const span = piece.index.ops.get(op)?.attributes.find(({ name }) => name === remedy.attribute)?.valueSpan;
  const attribute = op.attributes.get(remedy.attribute);
  if (!span || !attribute) return [];
  const written = textOf(source, span);
  if (remedy.kind === 'enum-case' && attribute.kind === 'enum') {
    const [present, wanted] = [attribute.cases.join(), remedy.enumCase];
    const text = written.includes(present) ? written.replace(present, wanted) : `#${attribute.name}<${wanted}>`;
    return [{ title: `Use ${wanted}`, edits: [{ span, text }] }];
  }
  if (remedy.kind !== 'array-values' || attribute.kind !== 'dense-array') return [];
  const list = `[${remedy.values.join(', ')}]`;
  const text = written.startsWith('[') ? list : printAttribute({ ...attribute, values: remedy.values });
  return [{ title: `Set ${remedy.attribute} to ${list}`, edits: [{ span, text }] }];
}

export function textFixes(text: ParsedText, fault: Fault, infer: InferResults): TextFix[] {
  const piece = pieceAt(text, fault.offset);
  const op = opAt(piece, fault.offset);
  const fixes = fault.remedies.flatMap((remedy): TextFix[] => {
    if (remedy.kind === 'edit') return [{ title: remedy.title, edits: remedy.edits }];
    return op && 'attribute' in remedy ? changeAttribute(text.source, piece, op, remedy) : [];
  });
  if (!op) return fixes;
  return [
    ...fixes,
    ...retype(piece, op, fault, new Retyping(piece, text.release, infer)),
    ...(fault.stage === 'parse' ? argumentsFix(text.source, piece, op, fault.offset) : []),
  ];
}
